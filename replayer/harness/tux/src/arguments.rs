//! The command line.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser};

const EXAMPLES: &str = "\
A value may be glued to its flag. -c, -r and -x belong to the last -d before them.

Examples:
  tux -d mine -l                                list the cases of libmine.so
  tux -d mine -x10,15-20 -r 7                   run some of them, with a seed
  tux -s nightly.tux -m                         run a suite, and write JUnit
  tux -d ddlx -c \"-d mine -i 2 -c 1 2 3\"        host a module, with an index and parameters

Exit codes: how many cases failed or aborted, at most 125; 2 for a usage error.";

/// Runs the test cases of shared libraries.
#[derive(Debug, Parser)]
#[command(name = "tux", version, after_help = EXAMPLES, arg_required_else_help = true)]
pub(crate) struct Arguments {
    #[command(flatten)]
    pub(crate) modules: Modules,
    /// Run the modules of a suite file
    #[arg(short, value_name = "FILE", value_parser = file, conflicts_with = "module")]
    pub(crate) suite: Option<PathBuf>,
    /// List the cases, and run none; -lv lists more of each
    #[arg(short)]
    pub(crate) list: bool,
    #[arg(short, hide = true, requires = "list")]
    pub(crate) verbose: bool,
    /// Wait for Enter after each module is loaded, so that a debugger can attach
    #[arg(short = 'b')]
    pub(crate) breaks: bool,
    /// Run the modules in this process, which a crash then ends
    #[arg(short = 'e')]
    pub(crate) in_process: bool,
    /// (also -t) Report to `mkodt listen` at HOST or HOST:PORT [default: this machine]
    #[arg(short = 'k', short_alias = 't', value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "", overrides_with = "listener")]
    pub(crate) listener: Option<String>,
    /// Write JUnit, to the file of -f or else to TestResults.xml
    #[arg(short = 'm')]
    pub(crate) junit: bool,
    /// Write the log to this file, and not to the console
    #[arg(short, value_name = "FILE", value_parser = file)]
    pub(crate) file: Option<PathBuf>,
    /// Append to that file
    #[arg(short, requires = "file", conflicts_with = "junit")]
    pub(crate) append: bool,
    /// Write the log to the console too
    #[arg(short = 'o')]
    pub(crate) console: bool,
    /// Leave out the modules' lines of a higher verbosity
    #[arg(long, value_name = "0-15", default_value_t = 15, value_parser = clap::value_parser!(u32).range(0..=15))]
    pub(crate) verbosity: u32,
    /// Stop the runs of these modules after their present case, or after so many seconds
    #[arg(short = 'z', value_name = "SECONDS")]
    pub(crate) stop: Option<Option<u32>>,
    #[arg(short = 'n', hide = true)]
    pub(crate) kernel: bool,
    /// Print tux.h, for modules written in C
    #[arg(long, exclusive = true)]
    pub(crate) header: bool,
    /// Print completions for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub(crate) completions: Option<clap_complete::Shell>,
    #[arg(long, hide = true, exclusive = true)]
    pub(crate) worker: bool,
}

/// The flags that a line of a suite may have too.
#[derive(Debug, Args)]
pub(crate) struct Modules {
    /// A module: its path, or its name without lib and .so
    #[arg(short = 'd', value_name = "MODULE", value_parser = file)]
    pub(crate) module: Vec<PathBuf>,
    /// A text for the module
    #[arg(short = 'c', value_name = "PARAMETERS", allow_hyphen_values = true)]
    pub(crate) parameters: Vec<String>,
    /// The seed of its cases [default: a new one]
    #[arg(short = 'r', value_name = "SEED", allow_negative_numbers = true)]
    pub(crate) seed: Vec<u32>,
    /// The IDs of the cases to run, as in 10,15-20 [default: all]
    #[arg(short = 'x', value_name = "RANGES", value_delimiter = ',', value_parser = range)]
    pub(crate) ranges: Vec<RangeInclusive<u32>>,
}

/// Manuals print flags with typographic dashes, and in either case.
pub(crate) fn plain(words: impl IntoIterator<Item = impl Into<OsString>>) -> Vec<OsString> {
    let mut plain: Vec<OsString> = Vec::new();
    for word in words.into_iter().map(Into::into) {
        let flag = word
            .to_str()
            .filter(|_| plain.last().is_none_or(|last| last != "-c"))
            .and_then(|word| word.strip_prefix(['-', '–', '—']));
        plain.push(match flag.and_then(|flag| flag.split_at_checked(1)) {
            Some(("?", "")) => "-h".into(),
            Some(("l" | "L", "v" | "V")) => "-lv".into(),
            Some((letter, rest)) if letter != "V" => {
                format!("-{}{rest}", letter.to_ascii_lowercase()).into()
            }
            _ => word,
        });
    }
    plain
}

fn file(text: &str) -> Result<PathBuf, &'static str> {
    match text.get(..5) {
        Some(start) if start.eq_ignore_ascii_case("cesh:") => {
            Err("the prefix cesh: has no meaning here; give the path alone")
        }
        _ => Ok(text.into()),
    }
}

fn range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let [first, last] = [first, last].map(|end| {
        end.trim()
            .parse()
            .map_err(|_| "expected an ID such as 10, or a range such as 15-20")
    });
    Some(first?..=last?)
        .filter(|range| !range.is_empty())
        .ok_or("the range ends before it starts")
}
