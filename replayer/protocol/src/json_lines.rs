//! Files with one JSON value a line, which can be read however their writer has ended.

use std::fs::File;
use std::io::{self, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Writes a line in one call, so that two writers' lines do not mix.
pub(crate) fn append(mut file: &File, value: &impl Serialize) -> io::Result<()> {
    let line = serde_json::to_string(value)? + "\n";
    file.write_all(line.as_bytes())
}

/// The values in a file. A line that was cut short, or is of a later release, is passed over.
pub(crate) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> impl Iterator<Item = T> {
    bytes
        .split(|byte| *byte == b'\n')
        .filter_map(|line| serde_json::from_slice(line).ok())
}
