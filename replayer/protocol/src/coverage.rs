//! Which of an application's controls its scenarios use.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The controls that have appeared, and whether each has been used.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage(BTreeMap<String, bool>);

impl Coverage {
    /// Notes a control. Once used, it stays so.
    pub fn add(&mut self, control: String, is_used: bool) {
        *self.0.entry(control).or_default() |= is_used;
    }

    /// Adds all of another.
    pub fn merge(&mut self, other: Self) {
        for (control, is_used) in other.0 {
            self.add(control, is_used);
        }
    }

    /// How many have appeared.
    pub fn appeared(&self) -> usize {
        self.0.len()
    }

    /// Those that were used, in order.
    pub fn used(&self) -> impl Iterator<Item = &str> {
        let used = self.0.iter().filter(|(_, is_used)| **is_used);
        used.map(|(control, _)| control.as_str())
    }

    /// Those that were not used, in order.
    pub fn unused(&self) -> Vec<&str> {
        self.0
            .iter()
            .filter(|(_, is_used)| !**is_used)
            .map(|(control, _)| control.as_str())
            .collect()
    }
}
