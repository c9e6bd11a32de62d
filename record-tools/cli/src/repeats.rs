//! Noticing an ID that comes twice, in little memory.

use std::collections::{HashMap, HashSet};

use dacapo_format::Id;

/// Past so many entries of a kind, no more are remembered. Serial IDs share one entry among 64.
const MOST: usize = 200_000;

#[derive(Default)]
pub(crate) struct Repeats {
    serials: HashMap<u64, u64>,
    others: HashSet<Id>,
    /// The first ID that came again.
    pub(crate) first: Option<Id>,
}

impl Repeats {
    pub(crate) fn see(&mut self, id: &Id) {
        let is_known = match id {
            Id::Serial(number) if self.serials.len() < MOST => {
                let (seen, bit) = (
                    self.serials.entry(number / 64).or_default(),
                    1 << (number % 64),
                );
                std::mem::replace(seen, *seen | bit) & bit != 0
            }
            Id::Other(_) if self.others.len() < MOST => !self.others.insert(id.clone()),
            _ => false,
        };
        if is_known && self.first.is_none() {
            self.first = Some(id.clone());
        }
    }
}
