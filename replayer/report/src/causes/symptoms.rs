//! Which differences are the same symptom: those that share a clue, directly or through others.

use std::collections::HashMap;

use super::clues::Clue;

/// A symptom's number.
pub(super) type Symptom = usize;

/// A disjoint-set forest of clues.
#[derive(Default)]
pub(super) struct Symptoms<'a> {
    numbers: HashMap<Clue<'a>, Symptom>,
    parents: Vec<Symptom>,
}

impl<'a> Symptoms<'a> {
    /// Adds a difference with these clues. A later one may show its symptom to be another's.
    pub(super) fn add(&mut self, clues: Vec<Clue<'a>>) -> Symptom {
        let own = self.parents.len();
        self.parents.push(own);
        for clue in clues {
            let known = *self.numbers.entry(clue).or_insert(own);
            let one = self.resolve(known);
            let other = self.resolve(own);
            self.parents[one.max(other)] = one.min(other);
        }
        own
    }

    /// The one number for all that are the same symptom.
    pub(super) fn resolve(&mut self, mut symptom: Symptom) -> Symptom {
        while self.parents[symptom] != symptom {
            // Halving the path keeps later searches short.
            self.parents[symptom] = self.parents[self.parents[symptom]];
            symptom = self.parents[symptom];
        }
        symptom
    }
}
