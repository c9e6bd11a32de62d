//! Noticing an ID that comes twice, in little memory.

use std::collections::{HashMap, HashSet};

use dacapo_format::Id;

/// Past so many entries of a kind, no more are remembered.
const MAX_ENTRIES: usize = 200_000;
const SERIALS_PER_ENTRY: u64 = u64::BITS as u64;

#[derive(Default)]
pub(crate) struct Repeats {
    /// A bit for each serial number. They mostly come in a row, so they fill their entries.
    serials: HashMap<u64, u64>,
    others: HashSet<Id>,
    first: Option<Id>,
}

impl Repeats {
    pub(crate) fn see(&mut self, id: &Id) {
        let is_repeat = self.remember(id);
        if is_repeat && self.first.is_none() {
            self.first = Some(id.clone());
        }
    }

    /// The first ID that came again.
    pub(crate) fn first(&self) -> Option<&Id> {
        self.first.as_ref()
    }

    /// Whether it was known already.
    fn remember(&mut self, id: &Id) -> bool {
        match id {
            Id::Serial(number) if self.serials.len() < MAX_ENTRIES => {
                let bits = self.serials.entry(number / SERIALS_PER_ENTRY).or_default();
                let bit = 1 << (number % SERIALS_PER_ENTRY);
                let was_set = *bits & bit != 0;
                *bits |= bit;
                was_set
            }
            Id::Other(_) | Id::Line { .. } | Id::LineOfPart { .. }
                if self.others.len() < MAX_ENTRIES =>
            {
                !self.others.insert(id.clone())
            }
            _ => false,
        }
    }
}
