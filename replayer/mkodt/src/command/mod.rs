//! The `mkodt` command: from its arguments to its exit code.
//!
//! [`arguments`] turns the command line into a [`Mode`], and nothing else sees a flag. To run
//! tests, a [`Plan`] says which, and the [`console`] and the [`reports`] consume the run's events.

mod arguments;
mod console;
mod error;
mod init;
mod mode;
mod plan;
mod reports;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use dacapo_process::INTERRUPTED;
use dacapo_report::{Report, files, say};

use self::console::{Console, Verbosity};
use self::error::CommandError;
use self::mode::Mode;
use self::plan::Plan;
use self::reports::{ReportOptions, ReportWriter};
use crate::runner::{Cancellation, LocalExecutor, Runner};

const SUCCESS: u8 = 0;

/// The `mkodt` command.
pub fn main() -> ExitCode {
    let code = arguments::parse().and_then(execute);
    ExitCode::from(code.unwrap_or_else(|error| {
        error.print();
        error.exit_code()
    }))
}

/// Gives the exit code.
fn execute(mode: Mode) -> Result<u8, CommandError> {
    match mode {
        Mode::Run {
            selection,
            config,
            verbosity,
            reports,
        } => run(Plan::new(selection, config)?, verbosity, reports),
        Mode::List { selection, config } => {
            for test in Plan::new(selection, config)?.tests {
                say(&test.id());
            }
            Ok(SUCCESS)
        }
        Mode::Merge {
            folders,
            destination,
            verbosity,
            reports,
        } => merge(&folders, &destination, verbosity, reports),
        Mode::Init { workspace, program } => {
            say(&init::init(&workspace, program)?);
            Ok(SUCCESS)
        }
        Mode::Completions(shell) => {
            say(&arguments::completions(shell));
            Ok(SUCCESS)
        }
        Mode::Remote(command) => {
            let cancellation = Cancellation::new();
            cancellation.cancel_on_signals();
            let code = dacapo_remote::commands::run(&command, "mkodt", &cancellation);
            Ok(code)
        }
    }
}

fn run(mut plan: Plan, verbosity: Verbosity, reports: ReportOptions) -> Result<u8, CommandError> {
    let config = &plan.config;
    plan.history.order(&mut plan.tests);
    let cancellation = Cancellation::new();
    cancellation.cancel_on_signals();
    let executor = LocalExecutor::new(&config.folders)?;

    let mut console = Console::new(verbosity, config.script.emit_output);
    let mut writer = ReportWriter::new(reports, &plan.results);
    let report = Runner::new(config, &executor).run(&plan.tests, &cancellation, |event| {
        console.handle(event);
        writer.handle(event);
    });

    if plan.is_remembered
        && let Err(error) = plan.history.add(&report)
    {
        let folder = plan.results.display();
        eprintln!("mkodt: warning: cannot remember this run under {folder}: {error}");
    }
    // The last line is printed even when a report could not be written.
    say(&report.summary());
    writer.finish()?;

    if cancellation.is_cancelled() {
        return Ok(INTERRUPTED);
    }
    Ok(match &report.tests[..] {
        [only] if plan.is_single => only.code,
        _ => report.exit_code(),
    })
}

fn merge(
    folders: &[PathBuf],
    destination: &Path,
    verbosity: Verbosity,
    reports: ReportOptions,
) -> Result<u8, CommandError> {
    let mut parts = Vec::new();
    for folder in folders {
        parts.extend(files::read_folder(folder)?);
    }
    let report = Report::merge(parts)?;
    for test in &report.tests {
        if test.failure.is_some() {
            say(&verbosity.describe(test));
        }
    }
    let written = reports.write(&report, destination);
    say(&report.summary());
    written?;
    Ok(report.exit_code())
}
