//! An input that the application sees bit by bit while a person makes it, such as a drag.
//!
//! The front end [begins](Live::begin) it, works the [target](Live::target_mut) itself, has the
//! whole input [journalled](Live::journal_begun) once that is known, and [ends](Live::end_step) the
//! step. It must not tick in between, so that the clock stands still.

use std::fmt::Display;

use dacapo_format::{Id, Interaction, stored_event};
use dacapo_protocol::{Failure, codes};
use dacapo_target::{Content, Input, Target};

use super::Live;
use crate::entry::step_of;
use crate::late_secrets::Retyping;
use crate::stored_input::StoredInput;

/// The node of an input that has begun, as it was then. It may be gone by the end.
pub struct Begun {
    /// With no event yet. `None` without a capture.
    entry: Option<Interaction>,
    name: String,
    content: Content,
}

impl<T: Target> Live<T> {
    /// The application, for the events of an input that has begun.
    pub fn target_mut(&mut self) -> &mut T {
        &mut self.target
    }

    /// Notes the node that an input is aimed at.
    pub fn begin(&self, node: T::Node) -> Begun {
        let capture = self.capture.as_ref();
        Begun {
            entry: capture.map(|it| it.next_entry(&self.target, node, "", Vec::new())),
            name: self.target.describe(node).name.to_owned(),
            content: self.target.content(node),
        }
    }

    /// Journals the whole input.
    pub fn journal_begun(&mut self, begun: Begun, input: &Input) {
        let (Some(capture), Some(mut entry)) = (&mut self.capture, begun.entry) else {
            return;
        };
        let stored = StoredInput::new(&begun.name, begun.content, input, &mut capture.scenario);
        let stored = match stored {
            Ok(stored) => stored,
            Err(error) => return self.fail_unrecorded(error),
        };
        entry.event = stored_event(input.event()).into();
        entry.data.extend(stored.data);
        if let Err(error) = capture.write_entry(entry) {
            self.fail_unrecorded(error);
        }
        if let Some(warning) = stored.warning {
            self.warn(warning);
        }
    }

    /// The entry that was journalled last, if there is a capture.
    pub fn last_entry(&self) -> Option<&Interaction> {
        self.capture.as_ref()?.last()
    }

    /// Has the record type a password in one step, in the place of the `edits` that gave it to a
    /// field while that showed its text.
    pub fn retype(&mut self, field: Begun, typing: &Input, mut edits: Vec<Id>) {
        let (Some(capture), Some(mut entry), Some(last)) =
            (&mut self.capture, field.entry, edits.pop())
        else {
            return;
        };
        let stored = StoredInput::new(&field.name, Content::Secret, typing, &mut capture.scenario);
        let stored = match stored {
            Ok(stored) => stored,
            Err(error) => return self.fail_unrecorded(error),
        };
        entry.id = last;
        entry.event = stored_event(typing.event()).into();
        entry.data.extend(stored.data);
        let retyping = Retyping {
            earlier: edits,
            words: step_of(&self.target, &entry).words,
            entry,
        };
        capture.retype(&field.name, retyping);
        if let Some(warning) = stored.warning {
            self.warn(warning);
        }
    }

    /// The application has had the input, so a record without it would not replay.
    fn fail_unrecorded(&mut self, error: impl Display) {
        let cause = format!("cannot record the last input: {error}");
        let advice = "Make room, or mend the rights of the scenario's folder.";
        let failure = Failure::new(codes::RECORD, cause, advice);
        self.failure.get_or_insert(failure);
    }
}
