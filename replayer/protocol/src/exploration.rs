//! What an application is told when it is to run under random input.

use std::collections::BTreeMap;
use std::path::PathBuf;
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
