//! From the arguments to the exit code.

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use clap::CommandFactory;
use dacapo_report::say;
use dacapo_report::{MergeError, Report, TestResult};

use crate::arguments::Arguments;
use crate::console::Console;
use crate::history::History;
use crate::init::{self, InitError};
use crate::launch::Launcher;
use crate::params::LimitsError;
use crate::selection::{self, SelectionError};
use crate::upkeep::{explore, heal, shrink};
use crate::workspace::{self, Test, WorkspaceError};
use crate::{reports, runner, script};
use dacapo_process::{Cancellation, INTERRUPTED};
use dacapo_report::files::{self, FileError};

const USAGE: u8 = 2;

#[derive(Debug, thiserror::Error)]
enum CommandError {
    #[error(transparent)]
    Workspace(#[from] WorkspaceError),
    #[error(transparent)]
    Selection(#[from] SelectionError),
    #[error(transparent)]
    Limits(#[from] LimitsError),
    #[error(
        "-C, --until, --record, --shrink and --explore take one test, and {0} are selected, such as {1} and {2}"
    )]
    NotOne(usize, String, String),
    #[error("--record goes with -C only beside --from")]
    RecordAtCapture,
    #[error("no selected test failed when it last ran")]
    NoneFailed,
    #[error(transparent)]
    Init(#[from] InitError),
    #[error(transparent)]
    Report(#[from] FileError),
    #[error(transparent)]
    Merge(#[from] MergeError),
}

/// The `mkodt` command.
pub fn main() -> ExitCode {
    let code = execute(Arguments::from_command_line()).unwrap_or_else(|error| {
        eprintln!("mkodt: {error}");
        if matches!(
            error,
            CommandError::Init(InitError::Make(..))
                | CommandError::Report(_)
                | CommandError::Merge(_)
        ) {
            1
        } else {
            USAGE
        }
    });
    code.into()
}

fn execute(mut arguments: Arguments) -> Result<u8, CommandError> {
    let here = Path::new(".");
    if let Some(command) = &arguments.remote {
        let cancellation = Cancellation::new();
        cancellation.cancel_on_signals();
        return Ok(dacapo_remote::commands::run(
            command,
            "mkodt",
            &cancellation,
        ));
    }
    if let Some(shell) = arguments.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Arguments::command(), "mkodt", &mut script);
        say(&String::from_utf8_lossy(&script));
        return Ok(0);
    }
    if let Some(program) = arguments.init.take() {
        say(&init::init(
            arguments.workspace.as_deref().unwrap_or(here),
            program,
        )?);
        return Ok(0);
    }
    if arguments.merge.is_empty() {
        return run(arguments);
    }
    let parts: Result<Vec<_>, _> = arguments
        .merge
        .iter()
        .map(|folder| files::read_folder(folder))
        .collect();
    let report = Report::merge(parts?.concat())?;
    let notable = report.tests.iter().filter(|test| test.failure.is_some());
    notable.for_each(|test| {
        say(&if arguments.quiet {
            test.line()
        } else {
            test.paragraph()
        })
    });
    finish(
        &report,
        reports::write(
            &report,
            arguments.output.as_deref().unwrap_or(here),
            &arguments,
        ),
        false,
        &Cancellation::new(),
    )
}

fn run(mut arguments: Arguments) -> Result<u8, CommandError> {
    let workspace = workspace::find(arguments.workspace.as_deref())?;
    let results = arguments.output.clone().unwrap_or(workspace.clone());
    let history = History::read(&results);
    let mut tests = selection::select(workspace::tests(&workspace, arguments.smoke)?, &arguments)?;
    tests.retain(|test| !arguments.failed || history.has_failed(test));
    match tests.len() {
        0 => return Err(CommandError::NoneFailed),
        count @ 2..
            if arguments.is_interactive()
                || arguments.record.is_some()
                || arguments.shrink
                || arguments.explore =>
        {
            return Err(CommandError::NotOne(count, tests[0].id(), tests[1].id()));
        }
        _ if arguments.capture && arguments.record.is_some() && arguments.from.is_none() => {
            return Err(CommandError::RecordAtCapture);
        }
        _ => {}
    }
    arguments.record = arguments.record.map(|typed| tests[0].find(typed));
    if arguments.capture && !script::may_record(&tests[0].script) {
        eprintln!(
            "mkodt: warning: the script does not say `SetOdtParam TYPE=RECORD`. Unless a file that it reads does, nothing is captured."
        );
    }
    let (is_single, mut shard) = (
        tests.len() == 1 && arguments.shard.is_none() && !arguments.explore,
        None,
    );
    if let Some(wanted) = arguments.shard {
        let (own, part) = wanted.take(
            tests,
            arguments
                .timings
                .as_deref()
                .map(files::read)
                .transpose()?
                .as_ref(),
        );
        (tests, shard) = (own, Some(part));
    }
    if arguments.list {
        tests.iter().for_each(|test| say(&test.id()));
        return Ok(0);
    }
    history.order(&mut tests);
    let cancellation = Cancellation::new();
    cancellation.cancel_on_signals();
    let (launcher, started) = (
        Launcher::new(arguments, workspace, is_single, cancellation)?,
        Instant::now(),
    );
    let mut report = Report::new(
        work(&launcher, &tests),
        shard,
        started.elapsed().as_secs_f64(),
    );
    report.coverage = launcher
        .coverage
        .lock()
        .ok()
        .filter(|_| launcher.arguments.coverage)
        .map(|all| all.clone());
    let written = reports::write(&report, &results, &launcher.arguments);
    if !launcher.arguments.is_interactive()
        && !launcher.arguments.explore
        && let Err(error) = history.add(&report)
    {
        eprintln!(
            "mkodt: warning: cannot remember this run under {}: {error}",
            results.display()
        );
    }
    finish(&report, written, is_single, &launcher.cancellation)
}

/// Runs the tests, then does the upkeep that is asked for.
fn work(launcher: &Launcher, tests: &[Test]) -> Vec<TestResult> {
    let arguments = &launcher.arguments;
    let mut console = Console::new(arguments, tests.len());
    if arguments.explore {
        return explore::explore(launcher, &tests[0], move |result| console.show(result));
    }
    let mut results = runner::run(launcher, tests, move |result| console.show(result));
    let mut treated = if arguments.heal {
        heal::heal(launcher, tests, &mut results)
    } else {
        Vec::new()
    };
    if let (true, [result]) = (arguments.shrink, &mut results[..]) {
        shrink::shrink(launcher, &tests[0], result);
        treated.push(0);
    }
    for result in treated.into_iter().map(|at| &results[at]) {
        say(&format!(
            "## {}: {}",
            result.id(),
            result.remarks.last().map_or("", String::as_str)
        ));
    }
    results
}

/// Prints the last line, even when a report could not be written.
fn finish(
    report: &Report,
    written: Result<(), FileError>,
    is_single: bool,
    cancellation: &Cancellation,
) -> Result<u8, CommandError> {
    say(&report.summary());
    written?;
    Ok(match &report.tests[..] {
        _ if cancellation.is_cancelled() => INTERRUPTED,
        [only] if is_single => only.code,
        _ => report.exit_code(),
    })
}
