//! The states that an exploration has been in, and which moves promise new ones.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use dacapo_protocol::Seen;
use dacapo_target::{NodePath, Target};

use crate::observers::control_names;

/// How much likelier a move is if it has not been made in the present state.
const UNTRIED_HERE: f64 = 3.0;
/// How much likelier one is, at most, that leads to another state. It falls with each visit there.
const RARE_DESTINATION: f64 = 12.0;

#[derive(Default)]
pub(super) struct States {
    seen: Seen,
    file: Option<PathBuf>,
    present: u64,
    /// The move that was made last, until it is known where that has led.
    last_move: Option<u64>,
}

impl States {
    /// With no file, it knows of no earlier run, and tells no later one.
    pub(super) fn open(file: Option<&Path>) -> io::Result<Self> {
        Ok(Self {
            seen: file.map(Seen::read).transpose()?.unwrap_or_default(),
            file: file.map(Path::to_owned),
            ..Self::default()
        })
    }

    pub(super) fn save(&self, has_ended: bool) -> io::Result<()> {
        let Some(file) = &self.file else {
            return Ok(());
        };
        let mut seen = self.seen.clone();
        seen.has_ended = has_ended;
        seen.write(file)
    }

    pub(super) fn seen(&mut self) -> &mut Seen {
        &mut self.seen
    }

    /// Notes where the application now is. `usable` are the nodes that a person could work.
    ///
    /// Values are no part of a state, or every keystroke would make a new one.
    pub(super) fn enter<T: Target>(&mut self, target: &T, usable: &[T::Node]) {
        let names = usable.iter().flat_map(|node| control_names(target, *node));
        self.present = hash(names.collect::<BTreeSet<String>>());
        *self.seen.visits.entry(self.present).or_default() += 1;
        if let Some(last_move) = self.last_move.take() {
            self.seen.destinations.insert(last_move, self.present);
        }
        for window in target.windows() {
            self.seen.windows.insert(target.path(window).to_string());
        }
    }

    pub(super) fn leave_by(&mut self, path: &NodePath, event: &str) {
        let action = hash((path.as_str(), event));
        self.seen.made.insert(hash((self.present, action)));
        self.last_move = Some(action);
    }

    /// By how much a move's weight grows for what it may find. It is 1 at least.
    pub(super) fn promise(&self, path: &NodePath, event: &str) -> f64 {
        let action = hash((path.as_str(), event));
        let mut promise = 1.0;
        if !self.seen.made.contains(&hash((self.present, action))) {
            promise *= UNTRIED_HERE;
        }
        if let Some(destination) = self.seen.destinations.get(&action)
            && *destination != self.present
            && let Some(visits) = self.seen.visits.get(destination)
        {
            promise *= 1.0 + RARE_DESTINATION / *visits as f64;
        }
        promise
    }

    /// `length` is that of the journal, with the step that has used the control.
    pub(super) fn note_use(&mut self, control: String, length: usize) {
        self.seen.uses.entry(control).or_insert(length);
    }
}

/// The same in every process, as a `HashMap`'s is not.
fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn states_after(destination_visits: u64) -> States {
        let mut states = States::default();
        let path = NodePath::from("A/Open/");
        states.leave_by(&path, "Push");
        let action = states.last_move.unwrap();
        states.seen.destinations.insert(action, 7);
        states.seen.visits.insert(7, destination_visits);
        states
    }

    #[test]
    fn a_move_to_a_rare_state_promises_more_than_one_to_a_common_state() {
        let promise = |visits| states_after(visits).promise(&"A/Open/".into(), "Push");
        assert!(promise(1) > 2.0 * promise(100));
    }

    #[test]
    fn a_move_promises_more_in_a_state_where_it_has_not_been_made() {
        let mut states = states_after(100);
        let here = states.promise(&"A/Open/".into(), "Push");
        states.present = 8;
        assert!(states.promise(&"A/Open/".into(), "Push") > here);
    }
}
