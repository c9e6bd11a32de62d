//! The command line. The comments on flags are their help.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Parser};
use dacapo_process::parse_seconds;

use crate::kato::HIGHEST_VERBOSITY;
use crate::new_module::Language;

const EXAMPLES: &str = "\
A value may be glued to its flag. -c, -r and -x belong to the last -d before them.

Examples:
  tux -d mine -l                                list the cases of libmine.so
  tux -d mine -x10,15-20 -r 7                   run some of them, with a seed
  tux -s nightly.tux -m                         run a suite, and write JUnit
  tux -d mine -t lab                            wait for the orders of the server on lab
  tux --new mine                                start a module
  tux -d ddlx -c \"-d mine -i 2 -c 1 2 3\"        host a module, with an index and parameters

Exit codes: how many cases failed or aborted, at most 125; 2 for a usage error.";

pub(crate) const DEFAULT_JUNIT_FILE: &str = "TestResults.xml";
/// The flags that only a run reads, by the names of their fields.
const RUN_FLAGS: [&str; 12] = [
    "ranges",
    "seed",
    "wait_for_debugger",
    "in_process",
    "listener",
    "server",
    "junit",
    "file",
    "append",
    "console",
    "verbosity",
    "run_id",
];

/// Runs the test cases of shared libraries.
#[derive(Debug, Parser)]
#[command(name = "tux", version, after_help = EXAMPLES, arg_required_else_help = true)]
pub(crate) struct Arguments {
    #[command(flatten)]
    pub(crate) modules: Modules,
    /// Run the modules of a suite file
    #[arg(short, value_name = "FILE", value_parser = parse_path, conflicts_with = "module")]
    pub(crate) suite: Option<PathBuf>,
    /// List the cases, and run none; -lv lists more of each
    #[arg(short, conflicts_with_all = RUN_FLAGS, conflicts_with = "stop")]
    pub(crate) list: bool,
    #[arg(short, hide = true, requires = "list")]
    pub(crate) verbose: bool,
    /// Wait for Enter after each module is loaded, so that a debugger can attach
    #[arg(short = 'b')]
    pub(crate) wait_for_debugger: bool,
    /// Run the modules in this process, which a crash then ends
    #[arg(short = 'e')]
    pub(crate) in_process: bool,
    /// Take orders from the server at HOST or HOST:PORT; for `mkodt listen`, as -k [default: this machine]
    #[arg(short = 't', value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "")]
    #[arg(overrides_with_all = ["server", "listener"])]
    pub(crate) server: Option<String>,
    /// What the server calls this client [default: the machine's name]
    #[arg(long, requires = "server")]
    pub(crate) name: Option<String>,
    /// How long a server that was lost may take to come back
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = parse_seconds)]
    #[arg(requires = "server")]
    pub(crate) reconnect_timeout: Duration,
    /// Report to `mkodt listen` at HOST or HOST:PORT [default: this machine]
    #[arg(short = 'k', value_name = "ADDRESS")]
    #[arg(num_args = 0..=1, default_missing_value = "", overrides_with = "listener")]
    pub(crate) listener: Option<String>,
    /// Write JUnit, to the file of -f or else to TestResults.xml
    #[arg(short = 'm')]
    pub(crate) junit: bool,
    /// The run's identity in that report [default: Slurm's or the CI's]
    #[arg(long, value_name = "ID", requires = "junit")]
    pub(crate) run_id: Option<String>,
    /// Write the log to this file, and not to the console
    #[arg(short, value_name = "FILE", value_parser = parse_path)]
    pub(crate) file: Option<PathBuf>,
    /// Append to that file
    #[arg(short, requires = "file", conflicts_with = "junit")]
    pub(crate) append: bool,
    /// Write the log to the console too
    #[arg(short = 'o')]
    pub(crate) console: bool,
    /// Leave out the modules' lines of a higher verbosity
    #[arg(long, value_name = "0-15", default_value_t = HIGHEST_VERBOSITY)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=i64::from(HIGHEST_VERBOSITY)))]
    pub(crate) verbosity: u32,
    /// Stop the runs of these modules after their present case, or after so many seconds
    #[arg(short = 'z', value_name = "SECONDS", conflicts_with_all = RUN_FLAGS)]
    pub(crate) stop: Option<Option<u32>>,
    #[arg(short = 'n', hide = true)]
    pub(crate) kernel: bool,
    /// Print tux.h, for modules written in C
    #[arg(long, exclusive = true)]
    pub(crate) header: bool,
    /// Make this folder, with the source of a module of its name
    #[arg(long, value_name = "FOLDER", conflicts_with_all = RUN_FLAGS)]
    #[arg(conflicts_with_all = ["module", "suite", "list", "stop", "parameters"])]
    pub(crate) new: Option<PathBuf>,
    /// The language of --new
    #[arg(
        long,
        value_enum,
        default_value_t,
        ignore_case = true,
        requires = "new"
    )]
    pub(crate) language: Language,
    /// Where --new finds dacapo's source, for a module in Rust [default: where tux was built]
    #[arg(long, value_name = "DIR", requires = "new")]
    pub(crate) dacapo_source: Option<PathBuf>,
    /// Print completions for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub(crate) completions: Option<clap_complete::Shell>,
    #[arg(long, hide = true, exclusive = true)]
    pub(crate) worker: bool,
}

impl Arguments {
    /// That of `-t` or of `-k`, of which only the last counts.
    pub(crate) fn address(&self) -> Option<&str> {
        self.server.as_deref().or(self.listener.as_deref())
    }

    /// `-f` names the JUnit file under `-m`, and otherwise the log.
    pub(crate) fn junit_file(&self) -> Option<PathBuf> {
        let path = self.file.clone().unwrap_or(DEFAULT_JUNIT_FILE.into());
        self.junit.then_some(path)
    }

    pub(crate) fn log_file(&self) -> Option<&Path> {
        if self.junit {
            None
        } else {
            self.file.as_deref()
        }
    }
}

/// The flags that a line of a suite may have too.
#[derive(Debug, Args)]
pub(crate) struct Modules {
    /// A module: its path, or its name without lib and .so
    #[arg(short = 'd', value_name = "MODULE", value_parser = parse_path)]
    pub(crate) module: Vec<PathBuf>,
    /// A text for the module
    #[arg(short = 'c', value_name = "PARAMETERS", allow_hyphen_values = true)]
    pub(crate) parameters: Vec<String>,
    /// The seed of its cases [default: a new one]
    #[arg(short = 'r', value_name = "SEED", allow_negative_numbers = true)]
    pub(crate) seed: Vec<u32>,
    /// The IDs of the cases to run, as in 10,15-20 [default: all]
    #[arg(short = 'x', value_name = "RANGES", value_delimiter = ',', value_parser = parse_range)]
    pub(crate) ranges: Vec<RangeInclusive<u32>>,
}

/// The words, with each flag spelt as clap expects it.
///
/// Manuals print flags with typographic dashes, and in either case.
pub(crate) fn normalise(words: impl IntoIterator<Item = impl Into<OsString>>) -> Vec<OsString> {
    let mut normalised: Vec<OsString> = Vec::new();
    for word in words {
        let word = word.into();
        // The text of -c is the module's own, though it may look like a flag.
        let is_parameters = normalised.last().is_some_and(|last| last == "-c");
        match word.to_str().and_then(normalise_flag) {
            Some(flag) if !is_parameters => normalised.push(flag.into()),
            _ => normalised.push(word),
        }
    }
    normalised
}

/// `None` for a word that is to stay as it is.
fn normalise_flag(word: &str) -> Option<String> {
    let flag = word.strip_prefix(['-', '–', '—'])?;
    let (letter, rest) = flag.split_at_checked(1)?;
    if flag == "?" {
        Some("-h".to_owned())
    } else if flag.eq_ignore_ascii_case("lv") {
        Some("-lv".to_owned())
    } else if letter == "V" {
        // It asks for the version, which -v does not.
        None
    } else {
        Some(format!("-{}{rest}", letter.to_ascii_lowercase()))
    }
}

fn parse_path(text: &str) -> Result<PathBuf, &'static str> {
    // On Windows CE, this names a file on the development machine.
    const PREFIX: &str = "cesh:";
    let start = text.get(..PREFIX.len());
    if start.is_some_and(|start| start.eq_ignore_ascii_case(PREFIX)) {
        return Err("the prefix cesh: has no meaning here; give the path alone");
    }
    Ok(text.into())
}

fn parse_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let range = parse_id(first)?..=parse_id(last)?;
    if range.is_empty() {
        return Err("the range ends before it starts");
    }
    Ok(range)
}

fn parse_id(text: &str) -> Result<u32, &'static str> {
    text.trim()
        .parse()
        .map_err(|_| "expected an ID such as 10, or a range such as 15-20")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_are_normalised_and_a_modules_parameters_are_not() {
        assert_eq!(
            normalise(["–X1", "-LV", "-?", "-V", "--header", "-C", "–X", "Name"]),
            ["-x1", "-lv", "-h", "-V", "--header", "-c", "–X", "Name"]
        );
    }
}
