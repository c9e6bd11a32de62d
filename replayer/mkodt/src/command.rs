//! From the arguments to the exit code.

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use dacapo_results::report::{MergeError, Report, Verdict};

use crate::arguments::Arguments;
use crate::console::{Console, say};
use crate::history::History;
use crate::init::{self, InitError};
use crate::launch::{Launcher, heed_signals, is_interrupted};
use crate::params::LimitsError;
use crate::reports::{self, ReportError};
use crate::runner;
use crate::selection::{self, SelectionError};
use crate::workspace::{self, WorkspaceError};

const USAGE: u8 = 2;
const MOST_FAILURES: usize = 125;
const INTERRUPTED: u8 = 130;

#[derive(Debug, thiserror::Error)]
enum CommandError {
    #[error(transparent)]
    Workspace(#[from] WorkspaceError),
    #[error(transparent)]
    Selection(#[from] SelectionError),
    #[error(transparent)]
    Limits(#[from] LimitsError),
    #[error("-C, --until and --record take one test, and {0} are selected")]
    NotOne(usize),
    #[error("--record goes with -C only beside --from")]
    RecordAtCapture,
    #[error("no selected test failed when it last ran")]
    NoneFailed,
    #[error(transparent)]
    Init(#[from] InitError),
    #[error(transparent)]
    Report(#[from] ReportError),
    #[error(transparent)]
    Merge(#[from] MergeError),
}

/// The `mkodt` command.
pub fn main() -> ExitCode {
    let code = execute(Arguments::from_command_line()).unwrap_or_else(|error| {
        eprintln!("mkodt: {error}");
        if matches!(error, CommandError::Init(InitError::Make(..)) | CommandError::Report(_) | CommandError::Merge(_)) {
            1
        } else {
            USAGE
        }
    });
    code.into()
}

fn execute(mut arguments: Arguments) -> Result<u8, CommandError> {
    let here = Path::new(".");
    if let Some(program) = arguments.init.take() {
        say(&init::init(arguments.workspace.as_deref().unwrap_or(here), program)?);
        return Ok(0);
    }
    if arguments.merge.is_empty() {
        return run(arguments);
    }
    let parts: Result<Vec<_>, _> = arguments.merge.iter().map(|folder| reports::read_folder(folder)).collect();
    let report = Report::merge(parts?.concat())?;
    let notable = report.tests.iter().filter(|test| test.failure.is_some());
    notable.for_each(|test| say(&if arguments.quiet { test.line() } else { test.paragraph() }));
    finish(&report, reports::write(&report, arguments.output.as_deref().unwrap_or(here), &arguments), false)
}

fn run(arguments: Arguments) -> Result<u8, CommandError> {
    let workspace = workspace::find(arguments.workspace.as_deref())?;
    let results = arguments.output.clone().unwrap_or(workspace.clone());
    let history = History::read(&results);
    let mut tests = selection::select(workspace::tests(&workspace, arguments.smoke)?, &arguments)?;
    tests.retain(|test| !arguments.failed || history.has_failed(test));
    match tests.len() {
        0 => return Err(CommandError::NoneFailed),
        count @ 2.. if arguments.is_interactive() || arguments.record.is_some() => {
            return Err(CommandError::NotOne(count));
        }
        _ if arguments.capture && arguments.record.is_some() && arguments.from.is_none() => {
            return Err(CommandError::RecordAtCapture);
        }
        _ => {}
    }
    let (is_single, mut shard) = (tests.len() == 1 && arguments.shard.is_none(), None);
    if let Some(wanted) = arguments.shard {
        let (own, part) = wanted.take(tests, arguments.timings.as_deref().map(reports::read).transpose()?.as_ref());
        (tests, shard) = (own, Some(part));
    }
    if arguments.list {
        tests.iter().for_each(|test| say(&test.id()));
        return Ok(0);
    }
    history.order(&mut tests);
    heed_signals();
    let (launcher, started) = (Launcher::new(arguments, workspace, is_single)?, Instant::now());
    let mut console = Console::new(&launcher.arguments, tests.len());
    let tests = runner::run(&launcher, &tests, move |result| console.show(result));
    let report = Report::new(tests, shard, started.elapsed().as_secs_f64());
    let written = reports::write(&report, &results, &launcher.arguments);
    if !launcher.arguments.is_interactive()
        && let Err(error) = history.add(&report)
    {
        eprintln!("mkodt: warning: cannot remember this run under {}: {error}", results.display());
    }
    finish(&report, written, is_single)
}

/// Prints the last line, even when a report could not be written.
fn finish(report: &Report, written: Result<(), ReportError>, is_single: bool) -> Result<u8, CommandError> {
    say(&report.summary());
    written?;
    Ok(match (&report.tests[..], report.count(Verdict::Failed)) {
        _ if is_interrupted() => INTERRUPTED,
        ([only], _) if is_single => only.code,
        // A shard that was stopped has passed nothing that it did not run.
        (_, 0) => u8::from(report.count(Verdict::NotRun) > 0),
        (_, failed) => failed.min(MOST_FAILURES) as u8,
    })
}
