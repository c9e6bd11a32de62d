//! The command that would mend a record which `--heal` cannot.

use dacapo_format::answers::Moment;
use dacapo_format::{Id, Interaction};
use dacapo_process::shell::quoted;
use dacapo_protocol::{Route, SeenNode, Survey};

use super::draft::Draft;
use super::{facts, steps};
use crate::run::config::Config;
use crate::run::rerun;
use crate::suite::workspace::Test;

/// The classes of the fields that a person types into.
const FIELDS: [&str; 3] = ["CATDlgEditor", "IcedField", "IcedEditor"];
/// How a stored answer names a secret that only a live run has.
const SECRET: &str = "${DACAPO_SECRET_";

/// What a person should do, and the flags for it.
pub(super) struct Advice {
    purpose: String,
    flags: String,
}

impl Advice {
    /// For a step that has other effects, and is otherwise sound.
    pub(super) fn update() -> Self {
        Self {
            purpose: "if the new effects are right, accept them".to_owned(),
            flags: "--update".to_owned(),
        }
    }

    /// For the step with this index, which no longer fits.
    pub(super) fn replace(draft: &Draft, index: usize) -> Option<Self> {
        // What comes by itself goes with the input that it follows.
        let step = draft
            .steps
            .get(..=index)?
            .iter()
            .rfind(|it| steps::is_by_person(it) || it.is_checkpoint())?;
        Some(Self {
            purpose: format!("to do {} another way", step.id),
            flags: capture("--replace", &step.id, draft, asks_at(draft, &step.id)),
        })
    }

    /// For a box that the step with this index brings up. `is_stuck` says that the step's questions
    /// or tasks wait for the answer, so that a replay cannot get past it.
    pub(super) fn answer(draft: &Draft, opener: usize, words: &str, is_stuck: bool) -> Self {
        let id = &draft.steps[opener].id;
        let flag = if is_stuck { "--replace" } else { "--insert" };
        Self {
            purpose: format!("if {words:?} is meant to come at {id}, answer it"),
            flags: capture(flag, id, draft, is_stuck && asks_at(draft, id)),
        }
    }

    /// For an empty field that the scenario does not know, beside those that it fills in. The
    /// survey was made before the step with the index `failed`.
    pub(super) fn fill_in(draft: &Draft, survey: &Survey, failed: usize) -> Option<Self> {
        let recorded = draft.baseline.as_ref().map(facts::of_baseline);
        let is_unknown = |node: &&SeenNode| {
            draft
                .steps
                .iter()
                .all(|it| it.path.normalised() != node.path)
                && !recorded
                    .as_ref()
                    .is_some_and(|it| facts::know(it, &node.path))
        };
        let is_blank = |node: &&SeenNode| {
            FIELDS.contains(&node.class.as_str()) && node.text.as_deref() == Some("")
        };
        let mut blanks = survey.controls.iter().filter(is_blank).filter(is_unknown);
        let field = blanks.next()?;
        let after = place_to_fill(&draft.steps, field, failed);
        Some(Self {
            purpose: format!("if the new field {:?} must be filled in", field.path.name()),
            flags: capture("--insert", &after, draft, false),
        })
    }

    pub(super) fn words(&self, config: &Config, test: &Test) -> String {
        let mut config = config.clone();
        // Neither a capture nor an update takes these.
        config.replay.route = Route::Direct;
        config.replay.record = None;
        let command = rerun::command(&config, test, None);
        format!("{}:\n    {command} {}", self.purpose, self.flags)
    }
}

/// The step after which a field is best filled in: the last that fills in a neighbour.
fn place_to_fill(steps: &[Interaction], field: &SeenNode, failed: usize) -> Id {
    let is_neighbour = |step: &&Interaction| {
        let step = step.presumed();
        FIELDS.contains(&step.class()) && step.path.normalised().parent() == field.path.parent()
    };
    let (earlier, later) = steps.split_at(failed.min(steps.len()));
    let neighbour = later.iter().take_while(is_neighbour).last();
    let neighbour = neighbour.or_else(|| earlier.iter().rfind(is_neighbour));
    let step = neighbour.or(earlier.last());
    step.map_or_else(Id::start_up, |step| step.id.clone())
}

fn asks_at(draft: &Draft, step: &Id) -> bool {
    let moment = Moment::Step(step.clone());
    let mut exchanges = draft.answers.iter().flat_map(|it| &it.exchanges);
    exchanges.any(|it| it.moment == moment && it.verb.is_question())
}

/// `asks` says that the new input will send a question to the real world.
fn capture(flag: &str, step: &Id, draft: &Draft, asks: bool) -> String {
    let mut flags = format!("-C {flag} {}", quoted(&step.to_string()));
    let exchanges = draft.answers.iter().flat_map(|it| &it.exchanges);
    let mut replies = exchanges.filter(|it| it.verb.opener().is_some());
    if asks && replies.any(|it| it.value.contains(SECRET)) {
        flags += " --live";
    }
    flags
}
