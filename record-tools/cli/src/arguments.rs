//! The command line, and the one action that it asks for.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{ArgAction, ArgGroup, CommandFactory, Parser};
use clap_complete::Shell;
use dacapo_format::Edit;
use dacapo_store::{record_in, redact};
use dacapo_target::Names;
use regex::Regex;

use crate::describe::Detail;
use crate::destination::{Destination, Existing};
use crate::extract::Extract;
use crate::find::Pattern;

const EXAMPLES: &str = "\
Examples:
  recordtools -Text InputData/Draw.rec                    print a record as lines of steps
  recordtools -Text InputData/Draw.rec --in-place         keep it as capture.steps from now on
  recordtools -Check InputData/Draw.rec > draw.xml        print a record as XML
  recordtools -Import draw.xml -d InputData/New.rec       make a record from XML
  recordtools -Describe InputData/Draw.rec                print it as numbered sentences
  recordtools -FindCmd Export .                           list every use of a node in a tree
  recordtools -ChangeSubPath File/Export Tools/Export . --dry-run
  recordtools -ChangeSubPath File/Export Tools/Export . --in-place
                                                          follow a menu item that has moved
  recordtools -Extract SignIn InputData/Draw.rec CR1 CR7 --in-place
                                                          make a part that scenarios share
  recordtools -Delete CR7 InputData/Draw.rec -d InputData/Short.rec

Exit codes: 0 done; 1 error, no match, or a difference; 2 usage error.";

/// The words that take one dash, in any letter case, are these without their hyphens.
const ONE_DASH_WORDS: [&str; 18] = [
    "extract",
    "check",
    "text",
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
    "change-call",
    "change-event",
    "delete",
    "delete-sub-path",
    "help",
];
/// The actions that change a record, by the names of their fields.
const EDITS: [&str; 10] = [
    "extract",
    "change_path",
    "change_sub_path",
    "change_data",
    "change_data_string",
    "change_call",
    "change_event",
    "delete",
    "delete_sub_path",
    "salvage",
];
/// The actions that write no file.
const READINGS: [&str; 6] = [
    "check",
    "describe",
    "diff",
    "find_path",
    "find_cmd",
    "completions",
];

/// What a command line asks for.
pub(crate) enum Action<'a> {
    Completions(Shell),
    Import {
        file: &'a Path,
        destination: &'a Path,
        existing: Existing,
    },
    Edit(Edit),
    Extract(Extract<'a>),
    Find(Pattern),
    Diff {
        old: PathBuf,
        new: &'a Path,
    },
    Describe(Detail),
    Salvage,
    /// With no destination it is printed.
    Text(Option<Destination<'a>>),
    Check,
}

/// Checks, searches, edits and converts dacapo records.
#[derive(Debug, Parser)]
#[command(name = "recordtools", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(group = ArgGroup::new("action").required(true).args(EDITS).args(READINGS).args(["import", "text"]))]
#[command(group = ArgGroup::new("edit").args(EDITS).requires("where"))]
#[command(group = ArgGroup::new("find").args(["find_path", "find_cmd"]))]
#[command(group = ArgGroup::new("where")
    .multiple(true)
    .args(["destination", "in_place", "dry_run"])
    .conflicts_with_all(READINGS))]
pub(crate) struct Arguments {
    /// A capture.rec or capture.steps, its .rec folder or, to search or edit, a whole tree
    /// [default: the record in the current folder]
    #[arg(value_name = "RECORD")]
    record: Option<PathBuf>,
    /// The same as RECORD
    #[arg(short, long, value_name = "RECORD", conflicts_with = "record")]
    source: Option<PathBuf>,
    /// Print completions for a shell
    #[arg(long, value_name = "SHELL")]
    completions: Option<Shell>,

    /// (-Check) Verify the record and its answers, and print the record as XML
    #[arg(long, help_heading = "Reading")]
    check: bool,
    /// (-Text) Print it as lines of steps; with -d or --in-place, write those as a .steps file
    #[arg(long, conflicts_with = "dry_run", help_heading = "Reading")]
    text: bool,
    /// (-Describe) Print it as numbered sentences, each with its calls and answers
    #[arg(long, help_heading = "Reading")]
    describe: bool,
    /// With -Describe: no numbers, and every value, as a review needs
    #[arg(long, requires = "describe", help_heading = "Reading")]
    full: bool,
    /// (-Diff) Print the steps, questions and answers that differ, whatever their IDs and times;
    /// with one record, from RECORD to it
    #[arg(long, value_names = ["OLD", "NEW"], num_args = 1..=2, help_heading = "Reading")]
    diff: Vec<PathBuf>,
    /// (-FindPath) List the interactions at or below this path, or this part of one
    #[arg(long, value_name = "PATH", help_heading = "Reading")]
    find_path: Option<String>,
    /// (-FindCmd) List the interactions with this name in their path, and the calls with it
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    find_cmd: Option<String>,
    /// Read PATH or NAME as a regular expression
    #[arg(long, requires = "find", help_heading = "Reading")]
    regex: bool,

    /// (-ChangePath) Replace a whole path, everywhere or in the interaction ID
    #[arg(long, value_names = ["OLD", "NEW", "ID"], num_args = 2..=3, help_heading = "Writing")]
    change_path: Vec<String>,
    /// (-ChangeSubPath) Replace whole names within paths
    #[arg(long, value_names = ["OLD", "NEW"], num_args = 2, help_heading = "Writing")]
    change_sub_path: Vec<String>,
    /// (-ChangeData) Replace a datum, and keep its type
    #[arg(
        long,
        value_names = ["ID", "NUM", "VALUE"],
        num_args = 3,
        allow_hyphen_values = true,
        help_heading = "Writing"
    )]
    change_data: Vec<String>,
    /// (-ChangeDataString) Replace every text that is OLD, in data, questions and answers
    #[arg(
        long,
        value_names = ["OLD", "NEW"],
        num_args = 2,
        allow_hyphen_values = true,
        help_heading = "Writing"
    )]
    change_data_string: Vec<String>,
    /// (-ChangeCall) Rename a recorded call or stream
    #[arg(long, value_names = ["OLD", "NEW"], num_args = 2, help_heading = "Writing")]
    change_call: Vec<String>,
    /// (-ChangeEvent) Replace an interaction's event
    #[arg(long, value_names = ["ID", "EVENT"], num_args = 2, help_heading = "Writing")]
    change_event: Vec<String>,
    /// (-Delete) Drop an interaction, with its calls and their answers
    #[arg(long, value_name = "ID", help_heading = "Writing")]
    delete: Option<String>,
    /// (-DeleteSubPath) Drop the interactions with these whole names in their path
    #[arg(long, value_name = "PART", help_heading = "Writing")]
    delete_sub_path: Option<Names>,
    /// (-Extract) Make a part of SCENARIO's steps from FIRST to LAST, and include it wherever they
    /// are: in that InputData, or in the tree RECORD
    #[arg(
        long,
        value_names = ["PART", "SCENARIO", "FIRST", "LAST"],
        num_args = 4,
        action = ArgAction::Set,
        conflicts_with = "destination",
        help_heading = "Writing"
    )]
    extract: Vec<String>,
    /// (-Salvage) Keep the interactions that come before the damage in a file
    #[arg(long, help_heading = "Writing")]
    salvage: bool,
    /// (-Import) Make the record that -d names from XML, or from a .steps file
    #[arg(
        long,
        value_name = "FILE",
        requires = "destination",
        conflicts_with_all = ["source", "record", "dry_run"],
        help_heading = "Writing"
    )]
    import: Option<PathBuf>,
    /// The file, .rec folder or tree to make, which must not exist
    #[arg(short, long, value_name = "NEW", help_heading = "Writing")]
    destination: Option<PathBuf>,
    /// Replace the source or, with -Import, the record that -d names
    #[arg(long, help_heading = "Writing")]
    in_place: bool,
    /// Show the change, and write nothing
    #[arg(long, help_heading = "Writing")]
    dry_run: bool,
}

impl Arguments {
    /// Parses the process's arguments, or exits with a usage error.
    pub(crate) fn from_words(words: impl Iterator<Item = OsString>) -> Self {
        let words = words.map(with_two_dashes);
        let mut arguments = Self::try_parse_from(words).unwrap_or_else(|error| exit_with(&error));
        // In `-ChangePath OLD NEW X.rec`, the third word is the source, and not an ID.
        let has_source = arguments.source.is_some() || arguments.record.is_some();
        if !has_source
            && let Some(third) = arguments.change_path.get(2)
            && Path::new(third).exists()
        {
            arguments.record = arguments.change_path.pop().map(PathBuf::from);
        }
        if arguments.import.is_none() && arguments.in_place && arguments.destination.is_some() {
            exit_with_usage("an edit takes -d or --in-place, and not both");
        }
        arguments
    }

    /// With none given it is never a tree, so that no edit reaches further than was meant.
    pub(crate) fn source(&self) -> PathBuf {
        let given = self.source.as_ref().or(self.record.as_ref());
        given.cloned().unwrap_or_else(|| record_in(Path::new("")))
    }

    pub(crate) fn destination(&self) -> Destination<'_> {
        if self.dry_run {
            return Destination::Nowhere;
        }
        match &self.destination {
            Some(path) => Destination::New(path),
            None => Destination::InPlace,
        }
    }

    /// Exits with a usage error if its words make no sense. clap has seen to it that there is one.
    pub(crate) fn action(&self) -> Action<'_> {
        if let Some(shell) = self.completions {
            Action::Completions(shell)
        } else if let Some(file) = &self.import
            && let Some(destination) = &self.destination
        {
            let existing = if self.in_place {
                Existing::Replace
            } else {
                Existing::Refuse
            };
            Action::Import {
                file,
                destination,
                existing,
            }
        } else if let [part, scenario, first, last] = &self.extract[..] {
            Action::Extract(Extract {
                part,
                scenario: Path::new(scenario),
                first,
                last,
                tree: self.source.as_deref().or(self.record.as_deref()),
            })
        } else if let Some(edit) = self.edit() {
            Action::Edit(edit)
        } else if let Some(pattern) = self.pattern() {
            Action::Find(pattern)
        } else if let Some((new, earlier)) = self.diff.split_last() {
            let old = earlier.first().cloned().unwrap_or_else(|| self.source());
            Action::Diff { old, new }
        } else if self.describe && self.full {
            Action::Describe(Detail::Full)
        } else if self.describe {
            Action::Describe(Detail::Sentences)
        } else if self.text {
            let is_written = self.in_place || self.destination.is_some();
            Action::Text(is_written.then(|| self.destination()))
        } else if self.salvage {
            Action::Salvage
        } else {
            Action::Check
        }
    }

    fn edit(&self) -> Option<Edit> {
        if let [old, new] | [old, new, _] = &self.change_path[..] {
            return Some(Edit::Path {
                old: parse_names(old),
                new: parse_names(new),
                id: self.change_path.get(2).cloned(),
            });
        }
        if let [old, new] = &self.change_sub_path[..] {
            return Some(Edit::SubPath {
                old: parse_names(old),
                new: parse_names(new),
            });
        }
        if let [id, number, value] = &self.change_data[..] {
            return Some(Edit::Data {
                id: id.clone(),
                number: parse_datum_number(number),
                value: value.clone(),
            });
        }
        if let [old, new] = &self.change_data_string[..] {
            return Some(Edit::DataString {
                old: old.clone(),
                new: new.clone(),
            });
        }
        if let [old, new] = &self.change_call[..] {
            return Some(Edit::CallName {
                old: old.clone(),
                new: new.clone(),
            });
        }
        if let [id, event] = &self.change_event[..] {
            return Some(Edit::Event {
                id: id.clone(),
                event: event.clone(),
            });
        }
        if let Some(id) = &self.delete {
            return Some(Edit::Delete { id: id.clone() });
        }
        if let Some(part) = &self.delete_sub_path {
            return Some(Edit::DeleteSubPath { part: part.clone() });
        }

        // clap joins the words of a flag that is repeated, and then they fit none of the above.
        let word_lists = [
            &self.change_path,
            &self.change_sub_path,
            &self.change_data,
            &self.change_data_string,
            &self.change_call,
            &self.change_event,
        ];
        if word_lists.iter().any(|words| !words.is_empty()) {
            exit_with_usage("give one edit at a time");
        }
        None
    }

    fn pattern(&self) -> Option<Pattern> {
        if let Some(path) = &self.find_path {
            return Some(if self.regex {
                Pattern::PathLike(parse_regex(path))
            } else {
                Pattern::Path(parse_names(path))
            });
        }
        let name = self.find_cmd.as_ref()?;
        Some(if self.regex {
            Pattern::NameLike(parse_regex(name))
        } else {
            Pattern::Name(name.clone())
        })
    }
}

/// ITC's `-FindCmd` as clap's `--find-cmd`. Any other argument is left as it is.
fn with_two_dashes(argument: OsString) -> OsString {
    for word in ONE_DASH_WORDS {
        if argument.eq_ignore_ascii_case(format!("-{}", word.replace('-', ""))) {
            return format!("--{word}").into();
        }
    }
    argument
}

fn parse_names(text: &str) -> Names {
    text.parse().unwrap_or_else(|error| exit_with_usage(error))
}

fn parse_regex(text: &str) -> Regex {
    Regex::new(text).unwrap_or_else(|error| exit_with_usage(error))
}

fn parse_datum_number(text: &str) -> usize {
    text.parse().unwrap_or_else(|_| {
        exit_with_usage(format!("NUM is {text:?}, and should be a datum's number"))
    })
}

fn exit_with_usage(message: impl Display) -> ! {
    exit_with(&Arguments::command().error(ErrorKind::ValueValidation, message))
}

fn exit_with(error: &clap::Error) -> ! {
    if error.use_stderr() && redact::print_instead(error) {
        std::process::exit(error.exit_code());
    }
    error.exit()
}
