//! Going through a record that includes parts.

use std::path::Path;

use dacapo_format::Interaction;
use dacapo_protocol::{Failure, Request};
use dacapo_store::parts::{Expanded, Library, Origin, Users, included_by};
use dacapo_store::{STEPS_FILE, Scenario, baselines};

use crate::outside::unusable_part;

/// The steps of a record and of its parts, and how far a replay has come in them.
pub(crate) struct PartPlayer {
    pub(crate) whole: Expanded,
    /// How many have been read.
    pub(crate) count: usize,
    /// How far the application's clock has got ahead of the recorded times. Hand-written steps have
    /// no times, and may yet let time pass.
    lag: u64,
}

impl PartPlayer {
    /// `None` if the record at `path` is all that is to be played.
    pub(crate) fn open(
        path: &Path,
        scenario: &Scenario,
        request: &Request,
    ) -> Result<Option<Self>, Failure> {
        let mut library = Library::around(scenario.folder()).for_replay();
        let whole = match &request.stop {
            Some(part) if request.after_part => {
                library.starting_with(&scenario.folder().join(STEPS_FILE), part)
            }
            _ if included_by(path).is_empty() => return Ok(None),
            _ => library.read(path),
        };
        Ok(Some(Self {
            whole: whole.map_err(unusable_part)?,
            count: 0,
            lag: 0,
        }))
    }

    /// Says whether there was a next step. `now` is the time on the application's clock.
    pub(crate) fn read_into(&mut self, into: &mut Interaction, now: u64) -> bool {
        let Some(step) = self.whole.steps().get(self.count) else {
            return false;
        };
        if let Some(start) = self.whole.start_of_part_at(self.count) {
            self.lag = self.lag.max(now.saturating_sub(start));
        }
        into.clone_from(step);
        into.time = step.time.map(|time| time.saturating_add(self.lag));
        self.count += 1;
        true
    }

    /// Where the step that was read last is written.
    pub(crate) fn origin(&self) -> Option<Origin<'_>> {
        self.whole.origin(self.count.checked_sub(1)?)
    }

    /// For a difference at the step with this position, what to know if that is a part's.
    pub(crate) fn note_on(&self, position: usize) -> Option<String> {
        let record = self.whole.origin(position)?.record;
        if record == self.whole.record() {
            return None;
        }
        let part = record.parent()?.file_stem()?.display();
        Some(format!(
            "this is in the part {part}, whose baseline {} holds wherever the test's has no block; \
             `mkodt -s {part} --update` accepts a change to the part",
            baselines::path_of(record).display()
        ))
    }
}

/// Whether another record includes that of this scenario.
pub(crate) fn is_part(scenario: &Scenario) -> bool {
    let input = scenario.folder().parent();
    input.is_some_and(|it| !Users::in_folder(it).of(&scenario.name()).is_empty())
}
