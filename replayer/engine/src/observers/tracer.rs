//! Drawing and describing the last steps of a replay.

use std::io;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use dacapo_format::{Interaction, png};
use dacapo_protocol::{Failure, FailureKind, TraceRequest, codes, excerpt};
use dacapo_recorder::step_of;
use dacapo_store::Scenario;
use dacapo_target::{NodePath, Target};

use crate::context::Context;
use crate::observer::Observer;

const SHOWN_EFFECTS: usize = 60;
const SHOWN_NODES: usize = 1000;
const LONGEST_LINE: usize = 200;

pub(super) struct Tracer {
    request: TraceRequest,
}

impl Tracer {
    pub(super) fn new(request: TraceRequest) -> Self {
        Self { request }
    }
}

impl<T: Target> Observer<T> for Tracer {
    fn needs_effects(&self) -> bool {
        !self.request.is_brief
    }

    fn step_started(
        &mut self,
        context: &mut Context<T>,
        interaction: &Interaction,
    ) -> Result<(), Failure> {
        let number = context.outcome.started;
        if number < self.request.first {
            return Ok(());
        }
        let step = step_of(&context.target, interaction);
        if self.request.is_brief {
            let begun = self.request.begin_step(step, None, String::new());
            return begun.map_err(unwritable);
        }
        let picture = picture(context, &interaction.path);
        let tree = outline(&context.target, &context.scenario);
        self.request
            .begin_step(step, picture, tree)
            .map_err(unwritable)?;

        // This replay must end as the first one did, without hanging as that did.
        if self.request.stop_before == Some(number) {
            let cause = "the trace stops before the step that hung";
            return Err(Failure::new(codes::TIMEOUT, cause, ""));
        }
        Ok(())
    }

    fn step_ended(
        &mut self,
        context: &mut Context<T>,
        interaction: &Interaction,
        effects: &[String],
    ) -> Result<(), Failure> {
        let number = context.outcome.started;
        if number < self.request.first || self.request.is_brief {
            return Ok(());
        }
        let first_effects = effects.iter().take(SHOWN_EFFECTS);
        let mut shown: Vec<String> = first_effects.map(|line| cut(line)).collect();
        if effects.len() > SHOWN_EFFECTS {
            shown.push(format!("and {} more", effects.len() - SHOWN_EFFECTS));
        }
        let tree = outline(&context.target, &context.scenario);
        self.request.end_step(shown, tree).map_err(unwritable)?;

        if self.request.draw_after == Some(number)
            && let Some(picture) = picture(context, &interaction.path)
        {
            self.request.end_with(picture).map_err(unwritable)?;
        }
        Ok(())
    }
}

/// The window that a step is made in, as a PNG file in Base64.
fn picture<T: Target>(context: &mut Context<T>, path: &NodePath) -> Option<String> {
    let node = node_to_outline(&context.target, path)?;
    // A password that the application shows in clear must not get into a report as a picture
    // either.
    if shows_secret(&context.target, &context.scenario) {
        return None;
    }
    let picture = context.target.outlined(node).ok()?;
    Some(BASE64_STANDARD.encode(png::encode(&picture)))
}

/// What best explains a step: a box that is in its way, or else as much of its path as is there.
fn node_to_outline<T: Target>(target: &T, path: &NodePath) -> Option<T::Node> {
    if let Some(blocker) = target.blocker() {
        return Some(blocker.node);
    }
    let deepest = match target.find(path) {
        Ok(node) => Some(node),
        Err(missing) => missing.deepest,
    };
    match deepest {
        Some(node) if target.is_in_window(node) => Some(node),
        _ => target.windows().pop(),
    }
}

fn shows_secret(target: &impl Target, scenario: &Scenario) -> bool {
    if scenario.secrets.is_empty() {
        return false;
    }
    let mask = |text| scenario.mask(text);
    target.nodes().any(|node| {
        let names = target.properties(node);
        let read = |name: &String| target.property_with_digest(node, name, &mask);
        let mut values = names.iter().filter_map(read);
        values.any(|value| scenario.secrets.are_in(&value))
    })
}

/// The tree of nodes, one a line.
fn outline(target: &impl Target, scenario: &Scenario) -> String {
    let mut lines = Vec::new();
    for node in target.nodes().take(SHOWN_NODES) {
        let description = target.describe(node);
        let indent = "  ".repeat(target.lineage(node).count() - 1);
        let mut line = format!("{indent}{} ({})", description.name, description.class);
        if !description.own_status.shown {
            line += " hidden";
        }
        if !description.own_status.enabled {
            line += " disabled";
        }
        if let Some(label) = description.label {
            line += &format!(" {:?}", scenario.mask(label.to_owned()));
        }
        lines.push(cut(&line));
    }
    lines.join("\n")
}

fn cut(line: &str) -> String {
    excerpt(line, "", LONGEST_LINE)
}

fn unwritable(error: io::Error) -> Failure {
    Failure::new(
        codes::RECORD,
        format!("cannot write the trace: {error}"),
        "Make room in the temporary folder.",
    )
    .of_kind(FailureKind::Setup)
}
