//! Drawing and describing the last steps of a replay.

use std::io;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use dacapo_format::Interaction;
use dacapo_model::Application;
use dacapo_protocol::{Failure, TraceRequest, codes};
use dacapo_store::Scenario;
use dacapo_view::Screen;

use crate::replay::step;

const SHOWN_EFFECTS: usize = 60;
const SHOWN_NODES: usize = 1000;
const LONGEST_LINE: usize = 200;

pub(crate) struct Tracer {
    request: TraceRequest,
    screen: Screen,
}

impl Tracer {
    pub(crate) fn new(request: TraceRequest) -> Self {
        Self {
            request,
            screen: Screen::default(),
        }
    }

    /// `number` counts from 1. The error at the step that hung ends the replay as the first one ended.
    pub(crate) fn begin(
        &mut self,
        app: &dyn Application,
        interaction: &Interaction,
        number: u64,
        scenario: &Scenario,
    ) -> Result<(), Failure> {
        if number < self.request.first {
            return Ok(());
        }
        let tree = app.tree();
        let target = tree
            .resolve(interaction.path.as_str())
            .map_or_else(|missing| missing.deepest, Some);
        let in_window = target
            .filter(|node| tree.surface_of(*node).is_some())
            .or(tree.surfaces().next_back());
        // A password that the application shows in clear must not get into a report as a picture either.
        let shown = tree
            .blocker()
            .or(in_window)
            .filter(|_| !shows_secret(app, scenario));
        let picture = shown
            .and_then(|node| self.screen.outlined(app, node).ok())
            .map(|picture| BASE64_STANDARD.encode(picture.to_png()));
        self.request
            .begin_step(step(interaction), picture, outline(app, scenario))
            .map_err(unwritable)?;
        match self.request.stop_before {
            Some(hung) if hung == number => Err(Failure::new(
                codes::TIMEOUT,
                "the trace stops before the step that hung",
                "",
            )),
            _ => Ok(()),
        }
    }

    pub(crate) fn end(
        &self,
        app: &dyn Application,
        effects: &[String],
        number: u64,
        scenario: &Scenario,
    ) -> Result<(), Failure> {
        if number < self.request.first {
            return Ok(());
        }
        let more = effects
            .len()
            .checked_sub(SHOWN_EFFECTS + 1)
            .map(|more| format!("and {} more", more + 1));
        let effects = effects
            .iter()
            .take(SHOWN_EFFECTS)
            .map(|line| cut(line))
            .chain(more)
            .collect();
        self.request
            .end_step(effects, outline(app, scenario))
            .map_err(unwritable)
    }
}

fn shows_secret(app: &dyn Application, scenario: &Scenario) -> bool {
    let tree = app.tree();
    let values = |id| {
        app.properties(id)
            .into_iter()
            .filter_map(move |name| app.property(id, name))
    };
    !scenario.secrets.is_empty()
        && tree
            .family(tree.selector())
            .flat_map(values)
            .any(|value| scenario.secrets.mask(value.clone()) != value)
}

/// The command tree, one node a line.
fn outline(app: &dyn Application, scenario: &Scenario) -> String {
    let tree = app.tree();
    let lines = tree.family(tree.selector()).take(SHOWN_NODES).map(|id| {
        let node = &tree[id];
        let label = node
            .widget()
            .label()
            .map(|label| format!(" {:?}", scenario.mask(label.to_owned())))
            .unwrap_or_default();
        let (hidden, disabled) = (
            if node.is_shown() { "" } else { " hidden" },
            if node.is_enabled() { "" } else { " disabled" },
        );
        cut(&format!(
            "{}{} ({}){hidden}{disabled}{label}",
            "  ".repeat(tree.lineage(id).count() - 1),
            node.name(),
            node.widget().class()
        ))
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn cut(line: &str) -> String {
    line.chars().take(LONGEST_LINE).collect()
}

fn unwritable(error: io::Error) -> Failure {
    Failure::new(
        codes::RECORD,
        format!("cannot write the trace: {error}"),
        "Make room in the temporary folder.",
    )
}
