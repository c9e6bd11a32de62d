//! The command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{ArgGroup, CommandFactory, Parser};
use dacapo_format::{Edit, Names};

use crate::destination::Destination;

const EXAMPLES: &str = "\
Examples:
  recordtools -Check InputData/Draw.rec > draw.xml        print a record as XML
  recordtools -Import draw.xml -d InputData/New.rec       make a record from XML
  recordtools -Describe InputData/Draw.rec                print it as numbered sentences
  recordtools -FindCmd Export .                           list every use of a node in a tree
  recordtools -ChangeSubPath File/Export Tools/Export . --dry-run
  recordtools -ChangeSubPath File/Export Tools/Export . --in-place
                                                          follow a menu item that has moved
  recordtools -Delete CR7 InputData/Draw.rec -d InputData/Short.rec

Exit codes: 0 done; 1 error, no match, or a difference; 2 usage error.";

/// The words that take one dash, in any letter case, are these without their hyphens.
const WORDS: [&str; 15] = [
    "check",
    "import",
    "describe",
    "diff",
    "salvage",
    "find-path",
    "find-cmd",
    "change-path",
    "change-sub-path",
    "change-data",
    "change-data-string",
    "change-event",
    "delete",
    "delete-sub-path",
    "help",
];
const EDITS: [&str; 8] = [
    "change_path",
    "change_sub_path",
    "change_data",
    "change_data_string",
    "change_event",
    "delete",
    "delete_sub_path",
    "salvage",
];
const READINGS: [&str; 6] = [
    "check",
    "describe",
    "diff",
    "find_path",
    "find_cmd",
    "completions",
];

/// Checks, searches, edits and converts dacapo records.
#[derive(Debug, Parser)]
#[command(name = "recordtools", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(group = ArgGroup::new("action").required(true).args(EDITS).args(READINGS).arg("import"))]
#[command(group = ArgGroup::new("edit").args(EDITS).requires("where"))]
#[command(group = ArgGroup::new("find").args(["find_path", "find_cmd"]))]
#[command(group = ArgGroup::new("where").multiple(true).args(["destination", "in_place", "dry_run"]).conflicts_with_all(READINGS))]
pub(crate) struct Arguments {
    /// A capture.rec, its .rec folder or, to search or edit, a whole tree [default: ./capture.rec]
    #[arg(value_name = "RECORD")]
    record: Option<PathBuf>,
    /// The same as RECORD
    #[arg(short, long, value_name = "RECORD", conflicts_with = "record")]
    source: Option<PathBuf>,
    /// Print completions for a shell
    #[arg(long, value_name = "SHELL")]
    pub(crate) completions: Option<clap_complete::Shell>,

    /// (-Check) Verify the record, and print it as XML
    #[arg(long, help_heading = "Reading")]
    check: bool,
    /// (-Describe) Print it as numbered sentences
    #[arg(long, help_heading = "Reading")]
    pub(crate) describe: bool,
    /// With -Describe: no numbers, and every value, as a review needs
    #[arg(long, requires = "describe", help_heading = "Reading")]
    pub(crate) full: bool,
    /// (-Diff) Print the steps that differ, whatever their IDs and times; with one record, from RECORD to it
    #[arg(long, value_names = ["OLD", "NEW"], num_args = 1..=2, help_heading = "Reading")]
    pub(crate) diff: Vec<PathBuf>,
    /// (-FindPath) List the interactions at or below this path, or this part of one
    #[arg(long, value_name = "PATH", help_heading = "Reading")]
    pub(crate) find_path: Option<String>,
    /// (-FindCmd) List the interactions with this name in their path
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    pub(crate) find_cmd: Option<String>,
    /// Read PATH or NAME as a regular expression
    #[arg(long, requires = "find", help_heading = "Reading")]
    pub(crate) regex: bool,

    /// (-ChangePath) Replace a whole path, everywhere or in the interaction ID
    #[arg(long, value_names = ["OLD", "NEW", "ID"], num_args = 2..=3, help_heading = "Writing")]
    change_path: Vec<String>,
    /// (-ChangeSubPath) Replace whole names within paths
    #[arg(long, value_names = ["OLD", "NEW"], num_args = 2, help_heading = "Writing")]
    change_sub_path: Vec<String>,
    /// (-ChangeData) Replace a datum, and keep its type
    #[arg(long, value_names = ["ID", "NUM", "VALUE"], num_args = 3, allow_hyphen_values = true, help_heading = "Writing")]
    change_data: Vec<String>,
    /// (-ChangeDataString) Replace every text datum that is OLD
    #[arg(long, value_names = ["OLD", "NEW"], num_args = 2, allow_hyphen_values = true, help_heading = "Writing")]
    change_data_string: Vec<String>,
    /// (-ChangeEvent) Replace an interaction's event
    #[arg(long, value_names = ["ID", "EVENT"], num_args = 2, help_heading = "Writing")]
    change_event: Vec<String>,
    /// (-Delete) Drop an interaction
    #[arg(long, value_name = "ID", help_heading = "Writing")]
    delete: Option<String>,
    /// (-DeleteSubPath) Drop the interactions with these whole names in their path
    #[arg(long, value_name = "PART", help_heading = "Writing")]
    delete_sub_path: Option<Names>,
    /// (-Salvage) Keep the interactions that come before the damage in a file
    #[arg(long, help_heading = "Writing")]
    pub(crate) salvage: bool,
    /// (-Import) Make the record that -d names from XML
    #[arg(long, value_name = "FILE.xml", requires = "destination", conflicts_with_all = ["source", "record", "dry_run"], help_heading = "Writing")]
    pub(crate) import: Option<PathBuf>,
    /// The file, .rec folder or tree to make, which must not exist
    #[arg(short, long, value_name = "NEW", help_heading = "Writing")]
    pub(crate) destination: Option<PathBuf>,
    /// Replace the source or, with -Import, the record that -d names
    #[arg(long, help_heading = "Writing")]
    pub(crate) in_place: bool,
    /// Show the change, and write nothing
    #[arg(long, help_heading = "Writing")]
    dry_run: bool,
}

impl Arguments {
    /// Parses the process's arguments, or exits with a usage error.
    pub(crate) fn from_command_line() -> Self {
        let mut arguments = Self::parse_from(std::env::args_os().map(|argument| {
            let word = WORDS
                .iter()
                .find(|word| argument.eq_ignore_ascii_case(format!("-{}", word.replace('-', ""))));
            word.map_or(argument, |word| OsString::from(format!("--{word}")))
        }));
        // In `-ChangePath OLD NEW X.rec`, the third word is the source.
        let has_source = arguments.source.is_some() || arguments.record.is_some();
        if !has_source
            && arguments
                .change_path
                .get(2)
                .is_some_and(|third| Path::new(third).exists())
        {
            arguments.record = arguments.change_path.pop().map(PathBuf::from);
        }
        if arguments.import.is_none() && arguments.in_place && arguments.destination.is_some() {
            usage("an edit takes -d or --in-place, and not both");
        }
        arguments
    }

    /// With none given it is never a tree, so that no edit reaches further than was meant.
    pub(crate) fn source(&self) -> &Path {
        self.source
            .as_deref()
            .or(self.record.as_deref())
            .unwrap_or(Path::new(dacapo_format::RECORD_FILE))
    }

    pub(crate) fn destination(&self) -> Destination<'_> {
        match &self.destination {
            _ if self.dry_run => Destination::Nowhere,
            Some(path) => Destination::New(path),
            None => Destination::InPlace,
        }
    }

    /// Exits with a usage error if its words make no sense, or if it is given twice.
    pub(crate) fn edit(&self) -> Option<Edit> {
        let names = |text: &String| text.parse().unwrap_or_else(|error| usage(error));
        let words = [
            &self.change_path,
            &self.change_sub_path,
            &self.change_data,
            &self.change_data_string,
            &self.change_event,
        ];
        Some(match words.map(Vec::as_slice) {
            [[old, new, id @ ..], ..] if id.len() < 2 => Edit::Path {
                old: names(old),
                new: names(new),
                id: id.first().cloned(),
            },
            [_, [old, new], ..] => Edit::SubPath {
                old: names(old),
                new: names(new),
            },
            [_, _, [id, number, value], ..] => {
                let number = number.parse().unwrap_or_else(|_| {
                    usage(format!("NUM is {number:?}, and should be a datum's number"))
                });
                Edit::Data {
                    id: id.clone(),
                    number,
                    value: value.clone(),
                }
            }
            [.., [old, new], _] => Edit::DataString {
                old: old.clone(),
                new: new.clone(),
            },
            [.., [id, event]] => Edit::Event {
                id: id.clone(),
                event: event.clone(),
            },
            [[], [], [], [], []] => {
                let part = self
                    .delete_sub_path
                    .clone()
                    .map(|part| Edit::DeleteSubPath { part });
                return self.delete.clone().map(|id| Edit::Delete { id }).or(part);
            }
            _ => usage("give one edit at a time"),
        })
    }
}

pub(crate) fn usage(message: impl std::fmt::Display) -> ! {
    Arguments::command()
        .error(ErrorKind::ValueValidation, message)
        .exit()
}
