//! What an application is told when it is to run under random input.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo_target::NodePath;
use serde::{Deserialize, Serialize};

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
    /// A file with what earlier runs have [`Seen`], to which this one adds.
    #[serde(default)]
    pub seen: Option<PathBuf>,
    /// A record with the inputs of the suite's scenarios. Their answers are beside it.
    #[serde(default)]
    pub learned: Option<PathBuf>,
    /// A record whose inputs are made, as far as they can be, in the place of random ones.
    #[serde(default)]
    pub guide: Option<PathBuf>,
}

impl Exploration {
    /// Writes the counts for the application.
    pub fn write_tried(&self, tried: &Tried) -> io::Result<()> {
        fs::write(&self.tried, serde_json::to_vec(tried)?)
    }

    /// Reads them.
    pub fn read_tried(&self) -> io::Result<Tried> {
        let json = fs::read(&self.tried)?;
        Ok(serde_json::from_slice(&json)?)
    }
}

/// Where the runs of an exploration have been.
///
/// A state is the set of the controls that can be used. States and moves are known by hashes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Seen {
    /// How many moves have been chosen in each state.
    pub visits: BTreeMap<u64, u64>,
    /// Each move that has been made in some state, together with that state.
    pub made: BTreeSet<u64>,
    /// The state that each move has last led to.
    pub destinations: BTreeMap<u64, u64>,
    /// How often each learned input has been followed.
    pub followed: BTreeMap<usize, u32>,
    /// The paths of the windows that have been open.
    pub windows: BTreeSet<String>,
    /// Of the last run alone: each control that it used, with how many entries its journal then had.
    pub uses: BTreeMap<String, usize>,
    /// Of the last run alone: whether it ended the application.
    pub has_ended: bool,
}

impl Seen {
    /// Reads a file of JSON.
    pub fn read(path: &Path) -> io::Result<Self> {
        Ok(serde_json::from_slice(&fs::read(path)?)?)
    }

    /// Writes one.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        fs::write(path, serde_json::to_vec(self)?)
    }
}

/// How often each event has been tried on each path.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tried(BTreeMap<NodePath, BTreeMap<String, u64>>);

impl Tried {
    /// How often this event has been tried on this path.
    pub fn count(&self, path: &NodePath, event: &str) -> u64 {
        let count = self.0.get(path).and_then(|events| events.get(event));
        count.copied().unwrap_or(0)
    }

    /// Raises the count.
    pub fn add(&mut self, path: &NodePath, event: &str, times: u64) {
        let events = self.0.entry(path.clone()).or_default();
        let count = events.entry(event.to_owned()).or_default();
        *count += times;
    }

    /// How many different things have been tried.
    pub fn variety(&self) -> usize {
        self.0.values().map(BTreeMap::len).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_stored_by_the_text_of_their_paths() {
        let path = NodePath::from("A/B/");
        let mut tried = Tried::default();
        tried.add(&path, "Push", 2);
        tried.add(&path, "Push", 1);

        let json = serde_json::to_string(&tried).unwrap();
        assert_eq!(json, r#"{"A/B/":{"Push":3}}"#);
        let read: Tried = serde_json::from_str(&json).unwrap();
        assert_eq!(read.count(&path, "Push"), 3);
    }
}
