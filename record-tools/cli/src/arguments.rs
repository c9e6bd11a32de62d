//! The command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Parser};

const EXAMPLES: &str = "\
Examples:
  recordtools -Check InputData/Draw.rec > draw.xml       print a record as XML
  recordtools -Import draw.xml -d InputData/New.rec      make a record from XML
  recordtools -Import draw.xml -d InputData/Draw.rec --in-place
                                                         replace a record after editing its XML

Exit codes: 0 done, 1 error, 2 usage error.";

/// The words that take one dash, in any letter case, beside their conventional spellings.
const WORDS: [(&str, &str); 3] = [("-Check", "--check"), ("-Import", "--import"), ("-Help", "--help")];

/// Checks and converts dacapo records.
#[derive(Debug, Parser)]
#[command(name = "recordtools", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(group = ArgGroup::new("action").required(true).args(["check", "import"]))]
pub(crate) struct Arguments {
    /// (-Check) Verify the record, and print it as XML
    #[arg(long)]
    check: bool,

    /// (-Import) Make the record that -d names from XML
    #[arg(long, value_name = "FILE.xml", requires = "destination", conflicts_with_all = ["source", "record"])]
    pub(crate) import: Option<PathBuf>,

    /// A capture.rec, or its .rec folder [default: ./capture.rec]
    #[arg(value_name = "RECORD")]
    record: Option<PathBuf>,

    /// The same as RECORD
    #[arg(short, long, value_name = "RECORD", conflicts_with = "record")]
    source: Option<PathBuf>,

    /// The capture.rec to write, or its .rec folder
    #[arg(short, long, value_name = "NEW", conflicts_with = "check")]
    pub(crate) destination: Option<PathBuf>,

    /// Replace the record that -d names, if there is one
    #[arg(long, conflicts_with = "check")]
    pub(crate) in_place: bool,
}

impl Arguments {
    /// Parses the process's arguments, or exits with a usage error.
    pub(crate) fn from_command_line() -> Self {
        Self::parse_from(std::env::args_os().map(|argument| {
            let word = WORDS.iter().find(|(word, _)| argument.eq_ignore_ascii_case(word));
            word.map_or(argument, |(_, conventional)| OsString::from(conventional))
        }))
    }

    pub(crate) fn source(&self) -> &Path {
        self.source.as_deref().or(self.record.as_deref()).unwrap_or(Path::new("."))
    }
}
