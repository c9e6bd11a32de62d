//! Whether the old steps still fit after new ones, and the baseline and answers that they then have.

use std::collections::{HashMap, HashSet};
use std::io::Cursor;
use std::sync::Arc;

use dacapo_format::answers::{Answers, JsonDifference};
use dacapo_format::{Baseline, EntryKind, Id};
use dacapo_protocol::{Failure, Reasked, Step, codes};

use super::cut::Joined;
use super::explanation::Explanation;
use crate::run::context::Context;
use crate::suite::workspace::Test;
use crate::upkeep::draft::Draft;
use crate::upkeep::error::UpkeepError;
use crate::upkeep::sandbox::{Gathered, Sandbox, Trial};
use crate::upkeep::{exchanges, facts};

/// How the note starts in which a replay gives the file and the line of a step.
const ON_LINE: &str = "the step is on line ";

/// Why a joined record is not stored.
pub(super) enum Misfit {
    /// It cannot be replayed to its end.
    Fails(Failure),
    /// It can, and old steps have effects or questions that the new ones do not account for.
    Differs(Failure),
    Stopped(UpkeepError),
}

impl From<UpkeepError> for Misfit {
    fn from(error: UpkeepError) -> Self {
        Self::Stopped(error)
    }
}

impl Misfit {
    /// `lead` starts the cause of what a replay has found.
    pub(super) fn into_failure(self, lead: &str) -> Failure {
        match self {
            Self::Fails(mut failure) | Self::Differs(mut failure) => {
                failure.cause = format!("{lead}: {}", failure.cause);
                // That is a line of the trial's copy, which has gone.
                failure.notes.retain(|note| !note.starts_with(ON_LINE));
                failure
            }
            Self::Stopped(error) => Failure::new(codes::RECORD, error, ""),
        }
    }

    fn of(trial: Trial) -> Self {
        let skipped = || Failure::new(codes::RECORD, "the test is skipped", "");
        Self::Fails(trial.result.failure.unwrap_or_else(skipped))
    }
}

/// A record that fits.
pub(super) struct Fit {
    pub(super) draft: Draft,
    /// All that is new in its baseline and its questions, for the person to read.
    pub(super) accepted: Option<String>,
}

/// One way in which an old step is not as it was.
struct Change {
    /// `None` for a question, which is known by its call's name.
    step: Option<Id>,
    words: String,
    is_explained: bool,
}

/// The trials of one test.
pub(super) struct Fitting<'a> {
    sandbox: Sandbox<'a>,
    /// Whether the person has asked for every difference to be accepted.
    accepts_all: bool,
}

impl<'a> Fitting<'a> {
    pub(super) fn new(context: &'a Context<'a>, test: &'a Test) -> Result<Self, UpkeepError> {
        Ok(Self {
            sandbox: Sandbox::new(context, test, None)?.with_time_limit_only(),
            accepts_all: context.config.replay.update,
        })
    }

    /// Replays to the end, whatever the effects and the values in the questions.
    pub(super) fn replay(&mut self, draft: &Draft) -> Result<Gathered, Misfit> {
        if let Some(orphan) = draft.answers.as_deref().and_then(exchanges::first_orphan) {
            let cause = format!(
                "the stored {} {:?} arrives {}, and no step asks for it any more",
                orphan.verb.word(),
                orphan.label.name,
                orphan.moment
            );
            return Err(Misfit::Fails(Failure::new(codes::DIFFERENT, cause, "")));
        }
        let gathered = self.sandbox.gather_with_questions(draft)?;
        if !gathered.trial.has_passed() {
            return Err(Misfit::of(gathered.trial));
        }
        Ok(gathered)
    }

    pub(super) fn fit(
        &mut self,
        joined: &Joined,
        replayed: Gathered,
        explanation: &Explanation,
    ) -> Result<Fit, Misfit> {
        let mut draft = joined.draft.clone();
        let mut changes = Vec::new();
        if let Some(recorded) = &joined.draft.baseline {
            // A script that compares no effects gathers none.
            let gathered = replayed.effects.as_ref().unwrap_or(recorded);
            changes = changed_effects(joined, recorded, gathered, explanation);
            let changed: HashSet<&Id> = changes.iter().filter_map(|it| it.step.as_ref()).collect();
            let is_changed = |id: &Id| changed.contains(id);
            let ids = joined.draft.steps.iter().map(|step| &step.id);
            draft.baseline = Some(facts::mixed(recorded, gathered, ids, is_changed));
        }
        for reasked in &replayed.reasked {
            changes.push(changed_question(reasked, explanation));
        }
        if let Some(answers) = &mut draft.answers {
            ask_anew(Arc::make_mut(answers), &replayed.reasked);
        }

        if !self.accepts_all {
            verify_explained(&changes, &draft)?;
            // Only a plain replay compares the old pictures. The new ones have no files yet.
            let mut checked = draft.clone();
            checked.wait_instead_of(|it| {
                it.kind() == EntryKind::CheckPicture && joined.is_new(&it.id)
            });
            let trial = self.sandbox.replay(&checked)?;
            if !trial.has_passed() {
                let failed = checked.steps.get(trial.reached.saturating_sub(1));
                let is_picture = failed.is_some_and(|it| it.kind() == EntryKind::CheckPicture);
                return Err(match Misfit::of(trial) {
                    Misfit::Fails(failure) if is_picture => Misfit::Differs(failure),
                    other => other,
                });
            }
        }
        let words: String = changes
            .iter()
            .map(|it| format!("\n  {}", it.words))
            .collect();
        let accepted = (!changes.is_empty()).then(|| format!("this is now expected:{words}"));
        Ok(Fit { draft, accepted })
    }
}

fn changed_effects(
    joined: &Joined,
    recorded: &Baseline,
    gathered: &Baseline,
    explanation: &Explanation,
) -> Vec<Change> {
    let ids = joined.draft.steps.iter().map(|step| &step.id);
    let differences = facts::differences(recorded, gathered, ids).into_iter();
    let steps = facts::steps_by_id(&joined.draft.steps);
    let change = |difference: facts::StepDifference| Change {
        words: difference.words(&steps),
        is_explained: joined.is_new(&difference.step) || explanation.covers_effects(&difference),
        step: Some(difference.step),
    };
    differences.map(change).collect()
}

fn changed_question(reasked: &Reasked, explanation: &Explanation) -> Change {
    let difference = |(place, expected, found)| JsonDifference {
        place,
        expected,
        found,
    };
    let differences = Vec::from_iter(reasked.differences.iter().cloned().map(difference));
    let mut words = format!(
        "the question {:?} {}, whose stored answer stays",
        reasked.name, reasked.moment
    );
    for JsonDifference {
        place,
        expected,
        found,
    } in &differences
    {
        for (sign, value) in [('-', expected), ('+', found)] {
            words.extend(
                value
                    .iter()
                    .map(|value| format!("\n    {sign} {place} = {value}")),
            );
        }
    }
    Change {
        step: None,
        words,
        is_explained: differences.iter().all(|it| explanation.covers_question(it)),
    }
}

/// Puts the new questions in the places of the stored ones.
fn ask_anew(answers: &mut Answers, reasked: &[Reasked]) {
    // The trial knows a question by the line that it had in the trial's own file.
    let as_tried = Answers::read(Cursor::new(answers.to_string())).unwrap_or_default();
    let by_line: HashMap<_, _> = reasked.iter().map(|it| (it.line, it)).collect();
    for (stored, tried) in answers.exchanges.iter_mut().zip(as_tried.exchanges) {
        if let Some(new) = by_line.get(&tried.line) {
            stored.value = new.asked.as_str().into();
        }
    }
}

/// The failure shows all that differs, and is at the first step that nothing accounts for.
fn verify_explained(changes: &[Change], draft: &Draft) -> Result<(), Misfit> {
    let Some(first) = changes.iter().find(|change| !change.is_explained) else {
        return Ok(());
    };
    let cause = match first.step {
        Some(_) => "the effects differ from the baseline",
        None => "a question differs from the stored one",
    };
    let mut failure = Failure::new(codes::DIFFERENT, cause, "");
    let step = draft
        .steps
        .iter()
        .find(|it| Some(&it.id) == first.step.as_ref());
    failure.step = step.map(|it| {
        let words = it.words(dacapo_model::sentence);
        Step::new(&it.id, it.path.clone(), &it.event, words)
    });
    let (explained, unexplained): (Vec<_>, Vec<_>) = changes.iter().partition(|it| it.is_explained);
    let lines =
        |changes: Vec<&Change>| Vec::from_iter(changes.iter().map(|it| &*it.words)).join("\n");
    failure.found = lines(unexplained);
    if !explained.is_empty() {
        let note = format!("the new input accounts for this:\n{}", lines(explained));
        failure.notes.push(note);
    }
    Err(Misfit::Differs(failure))
}
