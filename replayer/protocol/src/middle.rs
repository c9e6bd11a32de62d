//! A capture of new steps for the middle of a record, as `--insert` and `--replace` ask.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// The capture takes only what the person does after the stop, and leaves the scenario alone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Middle {
    /// Where the new steps go, as a record with its answers and pictures beside it. Their times
    /// count from the stop.
    pub folder: PathBuf,
    /// The IDs of the steps that they replace.
    pub replaced: Vec<String>,
    /// Whether old steps will follow. If so, those that end the application are left out.
    pub has_ending: bool,
}

/// A question that is not the stored one, and has been given the stored answer all the same.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reasked {
    /// That of the stored one's heading, in its file.
    pub line: usize,
    /// The name of its call or stream.
    pub name: String,
    /// When it is asked, in words.
    pub moment: String,
    /// As it would be stored.
    pub asked: String,
    /// Each place at which the two differ, with the stored value and the new.
    pub differences: Vec<(String, Option<String>, Option<String>)>,
}
