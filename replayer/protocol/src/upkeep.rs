//! What repair, exploration and coverage ask of an application, and get back.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{fs, io};

use serde::{Deserialize, Serialize};

/// A node that a record names and the application lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lost {
    /// The path of the interaction's target.
    pub path: String,
    /// The nodes that it may have become, the likeliest first.
    pub candidates: Vec<Candidate>,
}

/// A node of the lost one's class.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    /// How like the lost one it is.
    pub likeness: Likeness,
    /// Its path.
    pub path: String,
    /// The starts of paths to replace, in order, each with its replacement.
    pub renames: Vec<(String, String)>,
}

/// The evidence that a node is the one that was lost, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Likeness {
    /// It has the same name, or the same label.
    Same,
    /// Its name or its label is nearly the same.
    Similar,
    /// It is in the same place, and has no label to go by.
    Place,
    /// It is in the same place, with another name and another label.
    Unlike,
}

/// One run of an application under random input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exploration {
    /// Decides every choice.
    pub seed: u64,
    /// After so many interactions, it tries to end the application.
    pub steps: u64,
    /// Regular expressions for the paths to keep off.
    pub avoid: Vec<String>,
    /// The folder for the journal.
    pub journal: PathBuf,
    /// A file with the [`Tried`] of earlier runs, as JSON.
    pub tried: PathBuf,
}

impl Exploration {
    /// Writes the counts for the application.
    pub fn write_tried(&self, tried: &Tried) -> io::Result<()> {
        fs::write(&self.tried, serde_json::to_vec(tried)?)
    }

    /// Reads them.
    pub fn read_tried(&self) -> io::Result<Tried> {
        Ok(serde_json::from_slice(&fs::read(&self.tried)?)?)
    }
}

/// How often each event has been tried on each path.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tried(BTreeMap<String, BTreeMap<String, u64>>);

impl Tried {
    /// The count.
    pub fn count(&self, path: &str, event: &str) -> u64 {
        self.0
            .get(path)
            .and_then(|events| events.get(event))
            .copied()
            .unwrap_or(0)
    }

    /// Raises the count.
    pub fn add(&mut self, path: &str, event: &str, times: u64) {
        *self
            .0
            .entry(path.to_owned())
            .or_default()
            .entry(event.to_owned())
            .or_default() += times;
    }

    /// How many different things have been tried.
    pub fn variety(&self) -> usize {
        self.0.values().map(BTreeMap::len).sum()
    }
}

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
        other
            .0
            .into_iter()
            .for_each(|(control, is_used)| self.add(control, is_used));
    }

    /// How many have appeared.
    pub fn appeared(&self) -> usize {
        self.0.len()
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
