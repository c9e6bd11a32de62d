//! The command line.

use std::ffi::OsString;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Parser, ValueEnum};

use crate::shards::Wanted;
use dacapo_remote::commands::RemoteCommand;

const EXAMPLES: &str = "\
Examples:
  mkodt -s Draw -C              capture the test Draw
  mkodt -s Draw                 replay it
  mkodt -a -xml -html           replay every test, and write reports
  mkodt -s Draw -C --from CR12  keep the steps up to CR12, and capture a new ending
  mkodt -a --heal --update      mend the records that a renamed or moved node has broken

Exit codes: for one test, its code; for several, how many failed, at most 125; 2 for a usage error.";

/// The words that take one dash, in any letter case, beside their conventional spellings.
const WORDS: [(&str, &str); 4] = [
    ("-NOMaxTime", "--no-max-time"),
    ("-xml", "--xml"),
    ("-html", "--html"),
    ("-Help", "--help"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum InputWay {
    /// Straight to the widgets
    #[default]
    Direct,
    /// As pointer and key events on the real layout, with no display
    View,
    /// With the system's mouse and keyboard, on a private Xvfb unless --headed
    Os,
}

/// Captures and replays dacapo scenarios.
#[derive(Debug, Default, Parser)]
#[command(name = "mkodt", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(
    subcommand_negates_reqs = true,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true
)]
#[command(group = ArgGroup::new("what").required(true).multiple(true).args(["select", "all", "listed", "smoke", "frameworks", "failed", "merge", "init", "touching", "completions"]))]
#[command(group = ArgGroup::new("upkeep").args(["heal", "shrink", "explore"]).conflicts_with_all(["capture", "until", "repeat", "retries", "merge", "init"]))]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) remote: Option<RemoteCommand>,

    /// These tests, as NAME or FRAMEWORK/NAME; * and ? are wildcards
    #[arg(short, long, value_name = "NAME", num_args = 1.., help_heading = "Selecting")]
    pub(crate) select: Vec<String>,
    /// Read those names as regular expressions
    #[arg(long, requires = "select", help_heading = "Selecting")]
    pub(crate) regex: bool,
    /// All tests
    #[arg(short, long, conflicts_with_all = ["select", "listed"], help_heading = "Selecting")]
    pub(crate) all: bool,
    /// The tests named in this file, one a line
    #[arg(short, long, value_name = "FILE", help_heading = "Selecting")]
    pub(crate) listed: Option<PathBuf>,
    /// The smoke subset, in SwitchTestCases
    #[arg(short = 'S', long, help_heading = "Selecting")]
    pub(crate) smoke: bool,
    /// Only these frameworks
    #[arg(short = 'F', long, value_name = "FW", num_args = 1.., help_heading = "Selecting")]
    pub(crate) frameworks: Vec<String>,
    /// Only the tests that failed when they last ran
    #[arg(long, help_heading = "Selecting")]
    pub(crate) failed: bool,
    /// Only the tests whose records use a path that matches
    #[arg(long, value_name = "REGEX", help_heading = "Selecting")]
    pub(crate) touching: Option<regex::Regex>,
    /// Only part I of N, or `auto` under Slurm or GitLab
    #[arg(
        long,
        value_name = "I/N",
        conflicts_with = "failed",
        help_heading = "Selecting"
    )]
    pub(crate) shard: Option<Wanted>,
    /// Balance the shards by the times in an earlier TestResults.json
    #[arg(
        long,
        value_name = "FILE",
        requires = "shard",
        help_heading = "Selecting"
    )]
    pub(crate) timings: Option<PathBuf>,
    /// Print the selection, and run nothing
    #[arg(long, help_heading = "Selecting")]
    pub(crate) list: bool,
    /// The workspace [default: found from the current folder]
    #[arg(short = 'd', long, value_name = "DIR", help_heading = "Selecting")]
    pub(crate) workspace: Option<PathBuf>,

    /// Capture one test
    #[arg(short = 'C', long, conflicts_with_all = ["headless", "update", "input", "repeat", "retries", "trace"], help_heading = "Capturing")]
    pub(crate) capture: bool,
    /// With -C: replay up to this interaction, and capture anew after it
    #[arg(
        long,
        value_name = "ID",
        requires = "capture",
        help_heading = "Capturing"
    )]
    pub(crate) from: Option<String>,
    /// Replay up to this interaction, and hand the window to you
    #[arg(long, value_name = "ID", conflicts_with_all = ["capture", "headless", "update", "input", "repeat", "retries", "trace"], help_heading = "Capturing")]
    pub(crate) until: Option<String>,
    /// Rewrite the effects and picture baselines or, with --heal, apply the proved repairs
    #[arg(long, conflicts_with_all = ["trace", "record", "shrink", "explore"], help_heading = "Capturing")]
    pub(crate) update: bool,

    /// Propose and prove repairs for the records that fail on a missing path
    #[arg(long, help_heading = "Upkeep")]
    pub(crate) heal: bool,
    /// Cut one failing record to the fewest steps that fail alike, in Output/NAME.min.rec
    #[arg(long, help_heading = "Upkeep")]
    pub(crate) shrink: bool,
    /// Run one test's application under random input, and keep a shrunk record of each fault
    #[arg(long, conflicts_with_all = ["record", "input", "coverage", "trace"], help_heading = "Upkeep")]
    pub(crate) explore: bool,
    /// The seed of --explore [default: a new one]
    #[arg(long, value_name = "N", requires = "explore", help_heading = "Upkeep")]
    pub(crate) seed: Option<u64>,
    /// How many steps --explore makes [default: 2000]
    #[arg(long, value_name = "N", requires = "explore", help_heading = "Upkeep")]
    pub(crate) steps: Option<NonZeroU64>,
    /// Keep --explore off the paths that match
    #[arg(
        long,
        value_name = "REGEX",
        requires = "explore",
        help_heading = "Upkeep"
    )]
    pub(crate) avoid: Vec<regex_lite::Regex>,
    /// In these modes' replays, a step that takes longer has hung [default: 2]
    #[arg(long, value_name = "SECONDS", requires = "upkeep", value_parser = dacapo_process::parse_seconds, help_heading = "Upkeep")]
    pub(crate) hang_after: Option<Duration>,
    /// List the controls that appeared, and that no scenario used
    #[arg(long, conflicts_with_all = ["capture", "until"], help_heading = "Upkeep")]
    pub(crate) coverage: bool,

    /// Replay this file, from here or from FunctionTests, in place of the test's own record
    #[arg(long, value_name = "FILE", help_heading = "Running")]
    pub(crate) record: Option<PathBuf>,
    /// The way that input takes
    #[arg(
        long,
        value_enum,
        default_value_t,
        value_name = "WAY",
        ignore_case = true,
        help_heading = "Running"
    )]
    pub(crate) input: InputWay,
    /// Fail on input behind a modal dialog
    #[arg(long, help_heading = "Running")]
    pub(crate) strict: bool,
    /// Show the windows [default for one test, where there is a display]
    #[arg(long, conflicts_with = "headless", help_heading = "Running")]
    pub(crate) headed: bool,
    /// Show no windows
    #[arg(long, help_heading = "Running")]
    pub(crate) headless: bool,
    /// Tests at once [default: the number of cores]
    #[arg(short, long, value_name = "N", help_heading = "Running")]
    pub(crate) jobs: Option<NonZeroUsize>,
    /// (also -r) More folders to find programs in, separated as in PATH
    #[arg(
        short = 'p',
        short_alias = 'r',
        long = "path",
        value_name = "DIRS",
        help_heading = "Running"
    )]
    pub(crate) paths: Vec<OsString>,
    /// Start no more tests after one has failed
    #[arg(long, help_heading = "Running")]
    pub(crate) fail_fast: bool,
    /// Run each test N times, or until it fails
    #[arg(
        long,
        value_name = "N",
        conflicts_with = "retries",
        help_heading = "Running"
    )]
    pub(crate) repeat: Option<NonZeroUsize>,
    /// Run a failed test up to N more times; one that then passes is flaky
    #[arg(long, value_name = "N", default_value_t, help_heading = "Running")]
    pub(crate) retries: usize,
    /// (-NOMaxTime) No time limit
    #[arg(long, help_heading = "Running")]
    pub(crate) no_max_time: bool,
    /// Keep each test's temporary folder
    #[arg(short, long, help_heading = "Running")]
    pub(crate) keep: bool,

    /// Write results under this folder
    #[arg(short, long, value_name = "DIR", help_heading = "Reporting")]
    pub(crate) output: Option<PathBuf>,
    /// One line a test
    #[arg(short, long, help_heading = "Reporting")]
    pub(crate) quiet: bool,
    /// Show each test's output as it comes
    #[arg(short = 'X', long, help_heading = "Reporting")]
    pub(crate) show_output: bool,
    /// (-xml) Write TestResults.xml, in JUnit's form
    #[arg(long, help_heading = "Reporting")]
    pub(crate) xml: bool,
    /// Write JUnit to this file
    #[arg(long, value_name = "FILE", help_heading = "Reporting")]
    pub(crate) junit: Option<PathBuf>,
    /// (-html) Write TestResults.html, with a trace of each failure
    #[arg(long, help_heading = "Reporting")]
    pub(crate) html: bool,
    /// Write TestResults.html, with a trace of the tests that pass too
    #[arg(long, help_heading = "Reporting")]
    pub(crate) trace: bool,
    /// Make one report from the results of shards in these folders
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with_all = ["select", "all", "listed", "smoke", "frameworks", "failed", "init", "shard"], help_heading = "Reporting")]
    pub(crate) merge: Vec<PathBuf>,

    /// Make a framework and a first test for a program [default: the Cargo package here]
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["select", "all", "listed", "smoke", "frameworks", "failed"])]
    pub(crate) init: Option<Option<String>>,
    /// Print completions for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub(crate) completions: Option<clap_complete::Shell>,
}

impl Arguments {
    /// Parses the process's arguments, or exits with a usage error.
    pub(crate) fn from_command_line() -> Self {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        for word in words.iter_mut().take_while(|word| *word != "--") {
            if let Some((_, conventional)) =
                WORDS.iter().find(|(own, _)| word.eq_ignore_ascii_case(own))
            {
                *word = conventional.into();
            }
        }
        Self::try_parse_from(&words).unwrap_or_else(|error| {
            // For these two, 2 means that results stopped short.
            if error.use_stderr()
                && words
                    .get(1)
                    .is_some_and(|word| word == "listen" || word == "device")
            {
                let _ = error.print();
                std::process::exit(1);
            }
            error.exit()
        })
    }

    pub(crate) fn hang_after(&self) -> Duration {
        self.hang_after.unwrap_or(Duration::from_secs(2))
    }

    /// Whether a person will work the application, so that no time limit applies.
    pub(crate) fn is_interactive(&self) -> bool {
        self.capture || self.until.is_some()
    }
}
