//! The outcome of a replay that is over, with all that helps a reader to understand its failure.

use std::mem;
use std::path::PathBuf;

use dacapo_protocol::{Failure, FailureKind, Lost, Outcome, codes};
use dacapo_recorder::step_of;
use dacapo_store::{answers, baselines};
use dacapo_target::Target;

use super::{Replay, State};
use crate::gestures::Gestures;
use crate::{candidates, rewordings};

impl<T: Target, G: Gestures<T>> Replay<T, G> {
    /// The outcome, which can be taken once.
    ///
    /// `interruption` is what cut the replay short, if anything did: a panic, or the loss of the
    /// display.
    pub fn conclude(&mut self, interruption: Option<Failure>) -> Outcome {
        let mut outcome = mem::take(&mut self.context.outcome);
        if let Some(gestures) = self.gestures.take() {
            outcome.remarks.push(gestures.remark(outcome.started));
        }
        for observer in &mut self.observers {
            observer.conclude(&mut outcome);
        }
        self.playback.conclude(&mut outcome);
        // After a panic the tree may be half changed, so nothing is looked for in it.
        let may_search = self.request.candidates && interruption.is_none();
        let Some(mut failure) = interruption.or_else(|| self.own_failure()) else {
            return outcome;
        };

        let entry = self.record.current();
        let failed_within_step = outcome.interactions < outcome.started;
        if may_search && failed_within_step {
            outcome.lost = self.lost_node(&failure);
        }
        let is_of_step = outcome.started > 0 && !failure.is_at_start_up();
        failure.step = is_of_step.then(|| step_of(&self.context.target, entry));
        if is_of_step && let Some(place) = self.record.place() {
            failure.notes.push(format!("the step is on {place}"));
        }
        if failure.code == codes::DIFFERENT {
            failure.notes.extend(self.record.note_on_part(!is_of_step));
            if let Some(file) = self.missing_file_of_part(!is_of_step) {
                let note = format!("there is no {}", file.display());
                failure = failure.noting(note).of_kind(FailureKind::Setup);
            }
        }
        let absent_files = &self.context.absent_files;
        let failure = absent_files.explain(failure, &mut outcome.warnings);
        outcome.failure = Some(self.explain(failure));
        outcome
    }

    /// A part need have no baseline and no answers. But a difference from a file that is not there
    /// may be no fault of the application, and so no expected code must excuse it.
    fn missing_file_of_part(&self, is_at_start_up: bool) -> Option<PathBuf> {
        let part = self.record.part_at(is_at_start_up)?;
        let is_of_checkpoint = !is_at_start_up && self.record.current().is_checkpoint();
        let file = if self.playback.lacks_question {
            answers::path_of(part)
        } else if self.watches_effects && !is_of_checkpoint {
            baselines::path_of(part)
        } else {
            return None;
        };
        (!file.exists()).then_some(file)
    }

    /// The missing node that the present step has failed for, if there is one.
    fn lost_node(&self, failure: &Failure) -> Option<Lost> {
        let target = &self.context.target;
        if [codes::RECORD, codes::STATE].contains(&failure.code) {
            let step = self.record.current();
            let mask = |text| self.context.scenario.mask(text);
            let reworded = rewordings::lost(target, step, &mask);
            return reworded.or_else(|| candidates::lost(target, step));
        }
        // When a box is gone, what its answer asked comes before the step that would miss the box.
        let later = self.record.find(self.playback.anticipated.as_ref()?)?;
        if !later.is_on_message_box() {
            return None;
        }
        candidates::lost(target, &later)
    }

    fn own_failure(&self) -> Option<Failure> {
        match &self.state {
            State::Passed => None,
            State::Failed(failure) => Some(failure.clone()),
            State::BetweenSteps | State::Waiting(_) | State::Retrying => Some(
                Failure::new(codes::RECORD, "the replay was cut short", "Run it again.")
                    .of_kind(FailureKind::Setup),
            ),
        }
    }

    /// Adds what else may help a reader, and hides the passwords.
    fn explain(&self, mut failure: Failure) -> Failure {
        if failure.code == codes::DIFFERENT && self.request.record.is_some() {
            failure.advice =
                "Mend the application. Only a test's own record can be updated.".into();
        }
        if let Some(note) = &self.context.last_note {
            failure
                .notes
                .push(format!("the record's last note is {note:?}"));
        }
        let levels = self.context.target.levels().into_iter().collect();
        failure
            .notes
            .extend(self.record.levels.differences(&levels));
        failure.masked(|text| self.context.scenario.secrets.mask(text))
    }
}
