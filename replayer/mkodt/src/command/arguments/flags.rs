//! The flags, as clap declares them. The docs of these items are the text of `--help`.

use std::ffi::OsString;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::NonEmptyStringValueParser;
use clap::{ArgGroup, Parser, ValueEnum};
use dacapo_process::parse_seconds;
use dacapo_remote::commands::RemoteCommand;

use crate::command::init::Attach;
use crate::suite::shards::PartChoice;

const EXAMPLES: &str = "\
Examples:
  mkodt -s Draw -C              capture the test Draw
  mkodt -s Draw                 replay it
  mkodt -a -xml -html           replay every test, and write reports
  mkodt -s Draw -C --from CR12  keep the steps up to CR12, and capture a new ending
  mkodt -s Draw -C --insert CR4 capture new steps after CR4, and keep the old ending
  mkodt --review                accept or reject the changes that tests have failed on
  mkodt -a --heal --update      mend the records that a renamed or moved node has broken

Exit codes: for one test, its code; for several, how many failed, at most 125; \
2 for a usage error.";

/// One of these must say what is to be done.
const WHAT: [&str; 13] = [
    "review",
    "after",
    "select",
    "all",
    "listed",
    "smoke",
    "frameworks",
    "failed",
    "merge",
    "init",
    "touching",
    "completions",
    "undo",
];
/// At most one of these may be given.
const UPKEEP: [&str; 3] = ["heal", "shrink", "explore"];
const NOT_WITH_UPKEEP: [&str; 6] = ["capture", "until", "repeat", "retries", "merge", "init"];
/// What makes no sense while a person works the application.
const NOT_WITH_A_PERSON: [&str; 5] = ["headless", "input", "repeat", "retries", "trace"];
/// What selects tests, for the flags that take none.
const SELECTING: [&str; 6] = ["select", "all", "listed", "smoke", "frameworks", "failed"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum InputWay {
    /// Straight to the widgets
    #[default]
    Direct,
    /// As pointer and key events on the real layout, with no display
    View,
    /// With the system's mouse and keyboard, on a private Xvfb unless --headed
    Os,
}

/// Captures and replays dacapo scenarios.
#[derive(Debug, Parser)]
#[command(name = "mkodt", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(
    subcommand_negates_reqs = true,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true
)]
#[command(group = ArgGroup::new("what").required(true).multiple(true).args(WHAT))]
#[command(group = ArgGroup::new("upkeep").args(UPKEEP).conflicts_with_all(NOT_WITH_UPKEEP))]
pub(super) struct Flags {
    #[command(subcommand)]
    pub(super) remote: Option<RemoteCommand>,

    /// These tests, as NAME or FRAMEWORK/NAME; * and ? are wildcards
    #[arg(short, long, value_name = "NAME", num_args = 1.., help_heading = "Selecting")]
    pub(super) select: Vec<String>,
    /// Read those names as regular expressions
    #[arg(long, requires = "select", help_heading = "Selecting")]
    pub(super) regex: bool,
    /// All tests
    #[arg(short, long, conflicts_with_all = ["select", "listed"], help_heading = "Selecting")]
    pub(super) all: bool,
    /// The tests named in this file, one a line
    #[arg(short, long, value_name = "FILE", help_heading = "Selecting")]
    pub(super) listed: Option<PathBuf>,
    /// The smoke subset, in SwitchTestCases
    #[arg(short = 'S', long, help_heading = "Selecting")]
    pub(super) smoke: bool,
    /// Only these frameworks
    #[arg(short = 'F', long, value_name = "FW", num_args = 1.., help_heading = "Selecting")]
    pub(super) frameworks: Vec<String>,
    /// Only the tests that failed when they last ran
    #[arg(long, help_heading = "Selecting")]
    pub(super) failed: bool,
    /// Only the tests whose records use a path that matches
    #[arg(long, value_name = "REGEX", help_heading = "Selecting")]
    pub(super) touching: Option<regex::Regex>,
    /// Only part I of N, or `auto` under Slurm or GitLab
    #[arg(
        long,
        value_name = "I/N",
        conflicts_with = "failed",
        help_heading = "Selecting"
    )]
    pub(super) shard: Option<PartChoice>,
    /// Balance the shards by the times in an earlier TestResults.json
    #[arg(
        long,
        value_name = "FILE",
        requires = "shard",
        help_heading = "Selecting"
    )]
    pub(super) timings: Option<PathBuf>,
    /// Print the selection, and run nothing
    #[arg(long, help_heading = "Selecting")]
    pub(super) list: bool,
    /// The workspace [default: found from the current folder]
    #[arg(short = 'd', long, value_name = "DIR", help_heading = "Selecting")]
    pub(super) workspace: Option<PathBuf>,

    /// Capture one test
    #[arg(short = 'C', long, conflicts_with_all = NOT_WITH_A_PERSON, help_heading = "Capturing")]
    pub(super) capture: bool,
    /// With -C: replay up to this interaction, and capture anew after it
    #[arg(
        long,
        value_name = "ID",
        requires = "capture",
        help_heading = "Capturing"
    )]
    pub(super) from: Option<String>,
    /// With -C or --explore: play this part first, and go on from there
    #[arg(
        long,
        value_name = "PART",
        conflicts_with_all = ["from", "record"],
        help_heading = "Capturing"
    )]
    pub(super) after: Option<String>,
    /// With -C: replay up to this interaction, capture new steps, and check that the rest still fits
    #[arg(
        long,
        value_name = "ID",
        requires = "capture",
        conflicts_with = "replace",
        help_heading = "Capturing"
    )]
    pub(super) insert: Option<String>,
    /// With -C: the same, in the place of these interactions
    #[arg(
        long,
        value_name = "ID[..ID]",
        requires = "capture",
        help_heading = "Capturing"
    )]
    pub(super) replace: Option<String>,
    /// With --insert or --replace: take the new steps that an earlier attempt has kept here
    #[arg(long, value_name = "DIR", help_heading = "Capturing")]
    pub(super) resume: Option<PathBuf>,
    /// Replay up to this interaction, and hand the window to you
    #[arg(
        long,
        value_name = "ID",
        conflicts_with = "capture",
        conflicts_with_all = NOT_WITH_A_PERSON,
        help_heading = "Capturing"
    )]
    pub(super) until: Option<String>,
    /// Rewrite the effects and picture baselines or, with --heal, apply the proved repairs
    #[arg(
        long,
        conflicts_with_all = ["trace", "record", "shrink", "explore"],
        help_heading = "Capturing"
    )]
    pub(super) update: bool,
    /// Bring back what the last capture, update, review, repair or edit replaced; with -s, of those tests
    #[arg(long, help_heading = "Capturing")]
    pub(super) undo: bool,

    /// Show each change to a baseline that the last runs failed on, and ask whether to accept it
    #[arg(long, help_heading = "Reviewing")]
    pub(super) review: bool,
    /// With --review: accept the changes with these IDs, and ask nothing
    #[arg(long, value_name = "ID", num_args = 1.., help_heading = "Reviewing")]
    pub(super) accept: Vec<String>,
    /// With --review: reject the changes with these IDs, and ask nothing
    #[arg(long, value_name = "ID", num_args = 1.., help_heading = "Reviewing")]
    pub(super) reject: Vec<String>,
    /// With --review: list the changes as JSON, as --list does in words
    #[arg(long, help_heading = "Reviewing")]
    pub(super) json: bool,

    /// Propose and prove repairs for the records that fail on a missing path
    #[arg(long, help_heading = "Upkeep")]
    pub(super) heal: bool,
    /// Cut one failing record to the fewest steps that fail alike, in Output/NAME.min.rec
    #[arg(long, help_heading = "Upkeep")]
    pub(super) shrink: bool,
    /// Run one test's application under random input, and keep a shrunk record of each fault
    #[arg(
        long,
        conflicts_with_all = ["record", "input", "coverage", "trace"],
        help_heading = "Upkeep"
    )]
    pub(super) explore: bool,
    /// The seed of --explore [default: a new one]
    #[arg(long, value_name = "N", requires = "explore", help_heading = "Upkeep")]
    pub(super) seed: Option<u64>,
    /// How many steps --explore makes [default: 2000]
    #[arg(long, value_name = "N", requires = "explore", help_heading = "Upkeep")]
    pub(super) steps: Option<NonZeroU64>,
    /// Keep --explore off the paths that match
    #[arg(
        long,
        value_name = "REGEX",
        requires = "explore",
        help_heading = "Upkeep"
    )]
    pub(super) avoid: Vec<regex_lite::Regex>,
    /// Keep the shortest walks to controls that no scenario uses [default: in Output]
    #[arg(
        long,
        value_name = "DIR",
        requires = "explore",
        help_heading = "Upkeep"
    )]
    pub(super) save_walks: Option<Option<PathBuf>>,
    /// In these modes' replays, a step that takes longer has hung [default: 2]
    #[arg(
        long,
        value_name = "SECONDS",
        requires = "upkeep",
        value_parser = parse_seconds,
        help_heading = "Upkeep"
    )]
    pub(super) hang_after: Option<Duration>,
    /// List the controls that appeared, and that no scenario used
    #[arg(long, conflicts_with_all = ["capture", "until"], help_heading = "Upkeep")]
    pub(super) coverage: bool,

    /// Replay this file, from here or from FunctionTests, in place of the test's own record
    #[arg(long, value_name = "FILE", help_heading = "Running")]
    pub(super) record: Option<PathBuf>,
    /// The way that input takes
    #[arg(
        long,
        value_enum,
        default_value_t,
        value_name = "WAY",
        ignore_case = true,
        help_heading = "Running"
    )]
    pub(super) input: InputWay,
    /// Fail on input behind a modal dialog
    #[arg(long, help_heading = "Running")]
    pub(super) strict: bool,
    /// Send recorded calls to the real world, and compare its answers; with --update, store them
    #[arg(long, help_heading = "Running")]
    pub(super) live: bool,
    /// Show the windows [default for one test, where there is a display]
    #[arg(long, conflicts_with = "headless", help_heading = "Running")]
    pub(super) headed: bool,
    /// Show no windows
    #[arg(long, help_heading = "Running")]
    pub(super) headless: bool,
    /// Tests at once [default: the number of cores]
    #[arg(short, long, value_name = "N", help_heading = "Running")]
    pub(super) jobs: Option<NonZeroUsize>,
    /// (also -r) More folders to find programs in, separated as in PATH
    #[arg(
        short = 'p',
        short_alias = 'r',
        long = "path",
        value_name = "DIRS",
        help_heading = "Running"
    )]
    pub(super) paths: Vec<OsString>,
    /// Replay again whenever the program or a scenario changes, until Ctrl-C
    #[arg(long, conflicts_with_all = ["update", "shard"], help_heading = "Running")]
    pub(super) watch: bool,
    /// Do not run the `build` of mkodt.toml
    #[arg(long, help_heading = "Running")]
    pub(super) no_build: bool,
    /// Do not read mkodt.toml
    #[arg(long, help_heading = "Running")]
    pub(super) no_config: bool,
    /// Start no more tests after one has failed
    #[arg(long, help_heading = "Running")]
    pub(super) fail_fast: bool,
    /// Run each test N times, or until it fails
    #[arg(
        long,
        value_name = "N",
        conflicts_with = "retries",
        help_heading = "Running"
    )]
    pub(super) repeat: Option<NonZeroUsize>,
    /// Run a failed test up to N more times; one that then passes is flaky
    #[arg(long, value_name = "N", default_value_t, help_heading = "Running")]
    pub(super) retries: usize,
    /// (-NOMaxTime) No time limit
    #[arg(long, help_heading = "Running")]
    pub(super) no_max_time: bool,
    /// Keep each test's temporary folder
    #[arg(short, long, help_heading = "Running")]
    pub(super) keep: bool,

    /// Write results under this folder
    #[arg(short, long, value_name = "DIR", help_heading = "Reporting")]
    pub(super) output: Option<PathBuf>,
    /// One line a test
    #[arg(short, long, help_heading = "Reporting")]
    pub(super) quiet: bool,
    /// Show each test's output as it comes
    #[arg(short = 'X', long, help_heading = "Reporting")]
    pub(super) show_output: bool,
    /// (-xml) Write TestResults.xml, in JUnit's form
    #[arg(long, help_heading = "Reporting")]
    pub(super) xml: bool,
    /// Write JUnit to this file
    #[arg(long, value_name = "FILE", help_heading = "Reporting")]
    pub(super) junit: Option<PathBuf>,
    /// (-html) Write TestResults.html, with a trace of each failure
    #[arg(long, help_heading = "Reporting")]
    pub(super) html: bool,
    /// Write TestResults.html, with a trace of the tests that pass too
    #[arg(long, help_heading = "Reporting")]
    pub(super) trace: bool,
    /// Name the run, so that --merge takes only its shards [default: Slurm's or the CI's ID]
    #[arg(
        long,
        value_name = "ID",
        value_parser = NonEmptyStringValueParser::new(),
        help_heading = "Reporting"
    )]
    pub(super) run_id: Option<String>,
    /// Make one report from the results of shards in these folders
    #[arg(
        long,
        value_name = "DIR",
        num_args = 1..,
        conflicts_with_all = SELECTING,
        conflicts_with_all = ["init", "shard"],
        help_heading = "Reporting"
    )]
    pub(super) merge: Vec<PathBuf>,

    /// Make a framework and a first test for a program [default: the Cargo package here]
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = SELECTING)]
    pub(super) init: Option<Option<String>>,
    /// How --init attaches dacapo to an iced application [default: patch, unless it has dacapo-iced]
    #[arg(long, value_name = "WAY", requires = "init")]
    pub(super) attach: Option<Attach>,
    /// Where --init finds dacapo's source, for an iced application [default: where mkodt was built]
    #[arg(long, value_name = "DIR", requires = "init")]
    pub(super) dacapo_source: Option<PathBuf>,
    /// Print completions for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub(super) completions: Option<clap_complete::Shell>,
}
