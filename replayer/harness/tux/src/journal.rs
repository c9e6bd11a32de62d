//! Under `-e`, what the modules' process leaves for its parent, which concludes the run.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, Write};

use dacapo_report::TestResult;
use serde::{Deserialize, Serialize};

/// One line.
#[derive(Serialize, Deserialize)]
pub(crate) enum Entry {
    Expected(TestResult),
    Started(TestResult),
    Finished(TestResult),
    /// What was logged outside any case.
    Log(String),
    /// Every module has had its last message. Only their destructors are still to run.
    Ended,
    /// The run was cut short, and a result says why.
    Abandoned,
}

pub(crate) fn append(mut journal: &File, entry: &Entry) -> io::Result<()> {
    let line = serde_json::to_string(entry)? + "\n";
    journal.write_all(line.as_bytes())
}

/// Up to the first line that cannot be read, so a journal with a gap never seems to have ended.
pub(crate) fn read(mut journal: File) -> io::Result<impl Iterator<Item = Entry>> {
    journal.rewind()?;
    let lines = BufReader::new(journal).lines();
    Ok(lines.map_while(|line| serde_json::from_str(&line.ok()?).ok()))
}
