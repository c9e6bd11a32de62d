//! The new steps of a capture that goes into the middle of a record.
//!
//! They are written to a folder by themselves. Joining them to the old steps is `mkodt`'s business.

use std::io;
use std::path::Path;

use dacapo_format::answers::{Answers, Moment};
use dacapo_format::{EntryKind, Interaction, Source, WriteError, Writer};
use dacapo_protocol::Middle;
use dacapo_store::{NewFile, RECORD_FILE, answers};
use dacapo_target::{Origin, Target};

/// What the person has done since the replay stopped.
pub(crate) struct NewSteps {
    request: Middle,
    /// The time at which it stopped.
    since: u64,
    /// How many exchanges it had made by then.
    earlier_exchanges: usize,
    pub(crate) steps: Vec<Interaction>,
}

impl NewSteps {
    pub(crate) fn new(request: Middle, since: u64, earlier_exchanges: usize) -> Self {
        Self {
            request,
            since,
            earlier_exchanges,
            steps: Vec::new(),
        }
    }

    /// Drops the steps by which the person has ended the application, unless they are the record's
    /// new ending. Their exchanges go too.
    pub(crate) fn drop_closing(&mut self, target: &impl Target, answers: &mut Answers) {
        if !target.has_ended() || !self.request.has_ending {
            return;
        }
        let is_by_person = |step: &Interaction| is_by_person(target, step);
        let closing = self
            .steps
            .split_off(start_of_closing(&self.steps, is_by_person));
        let is_closing = |moment: &Moment| match moment {
            Moment::Step(id) => closing.iter().any(|step| step.id == *id),
            Moment::Start | Moment::Timer | Moment::Elsewhere => false,
        };
        let exchanges = &mut answers.exchanges;
        if let Some(first) = exchanges.iter().position(|it| is_closing(&it.moment)) {
            exchanges.truncate(first);
        }
    }

    /// Whether the person has given any input, or added a note or a checkpoint.
    pub(crate) fn has_content(&self, target: &impl Target) -> bool {
        self.steps.iter().any(|step| {
            is_by_person(target, step) || step.is_checkpoint() || step.kind() == EntryKind::Note
        })
    }

    /// Writes the steps and their exchanges. `answers` are all since the application's start.
    pub(crate) fn write(&self, mut answers: Answers) -> Result<(), WriteError> {
        let record = self.request.folder.join(RECORD_FILE);
        let new = Answers {
            exchanges: answers.exchanges.split_off(self.earlier_exchanges),
            closing_comments: Vec::new(),
        };
        if !new.exchanges.is_empty() {
            NewFile::replace(&answers::path_of(&record), new.to_string().as_bytes())?;
        }
        let mut writer = Writer::new(Vec::new(), &Source::default())?;
        for step in &self.steps {
            writer.write(&Interaction {
                time: step.time.map(|time| time.saturating_sub(self.since)),
                ..step.clone()
            })?;
        }
        Ok(NewFile::replace(&record, &writer.finish()?)?)
    }

    /// Writes the picture of each checkpoint as `<its name>.png`.
    pub(crate) fn write_picture(&self, baseline: &Path, png: &[u8]) -> io::Result<()> {
        // The baseline is `<Scenario>.<its name>.png`, and a captured checkpoint's name has no dot.
        let stem = baseline.file_stem().map(Path::new);
        let name = stem.and_then(Path::extension).unwrap_or_default();
        let path = self.request.folder.join(name).with_added_extension("png");
        NewFile::replace(&path, png)
    }
}

fn is_by_person(target: &impl Target, step: &Interaction) -> bool {
    step.kind() == EntryKind::Input && target.origin(step.input_event()) == Origin::Person
}

/// The index of the first step on the way out of an application that has ended.
///
/// That is the person's last input, or the one before if the last only answers its question.
fn start_of_closing(steps: &[Interaction], is_by_person: impl Fn(&Interaction) -> bool) -> usize {
    let inputs = steps.iter().enumerate().rev();
    let mut inputs = inputs.filter(|(_, step)| is_by_person(step));
    let Some((mut start, mut later)) = inputs.next() else {
        return 0;
    };
    for (index, step) in inputs {
        // A window that still takes input after its close box was clicked has asked something.
        let was_kept_open = step.closes_window() && later.path.is_within(&step.path);
        if !was_kept_open && !later.is_on_message_box() {
            break;
        }
        start = index;
        later = step;
    }
    start
}

#[cfg(test)]
mod tests {
    use dacapo_format::Id;
    use dacapo_format::iced::CLOSE;

    use super::*;

    fn step(class: &str, path: &str, event: &str) -> Interaction {
        let mut step = Interaction::new(Id::Serial(0), path, event);
        step.data.push(class.into());
        step
    }

    #[test]
    fn the_way_out_starts_at_the_step_that_the_last_answers() {
        let add = step("CATDlgPushButton", "W/Add/", "Push");
        let quit = step("CATDlgPushButton", "W/Quit/", "Push");
        let close = step("CATDlgDocument", "W/", CLOSE);
        let close_dialog = step("CATDlgDialog", "W/Options/", CLOSE);
        let answer = step("CATDlgNotify", "W/Save/", "No");
        let cases: [(&[&Interaction], usize); 5] = [
            (&[&add, &close], 1),
            (&[&add, &quit, &answer], 1),
            (&[&add, &close, &quit], 1),
            (&[&add, &answer, &quit], 2),
            (&[&add, &close_dialog, &quit], 2),
        ];
        for (steps, start) in cases {
            let steps: Vec<Interaction> = steps.iter().copied().cloned().collect();
            assert_eq!(start_of_closing(&steps, |_| true), start, "{steps:?}");
        }
    }
}
