//! The hand-written lines that have other IDs after a rewrite.

use foldhash::HashMap;

use crate::answers::{Answers, Moment};
use crate::baseline::Baseline;
use crate::id::Id;

/// The new ID of each step whose ID has changed with its words, or with the lines above it.
#[derive(Clone, Debug, Default)]
#[must_use = "a baseline and answers that do not follow no longer fit the record"]
pub struct Renamed(HashMap<Id, Id>);

impl Renamed {
    /// Adds a step's new ID, unless that is its old one.
    pub fn note(&mut self, old: &Id, new: Id) {
        if *old != new {
            self.0.insert(old.clone(), new);
        }
    }

    /// Whether every step has the ID that it had.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives each block the new ID of its step.
    pub fn follow_in_baseline(&self, baseline: &mut Baseline) {
        for block in &mut baseline.blocks {
            self.follow(&mut block.id);
        }
    }

    /// Gives each exchange the new ID of its step.
    pub fn follow_in_answers(&self, answers: &mut Answers) {
        for exchange in &mut answers.exchanges {
            if let Moment::Step(id) = &mut exchange.moment {
                self.follow(id);
            }
        }
    }

    /// Replaces an old ID with the new one.
    pub fn follow(&self, id: &mut Id) {
        if let Some(new) = self.0.get(id) {
            *id = new.clone();
        }
    }
}
