//! Scenarios as Cargo's tests. The harness chooses and schedules them, so each is a run of its own.

use std::error::Error;
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Completion, Failed, Trial};

use crate::runner::{
    Cancellation, Config, Event, LocalExecutor, Runner, Suite, Test, TestResult, Verdict, Workspace,
};
use crate::suite::selection::SelectionError;

/// Replays each scenario of a workspace as a test of `cargo test` or `cargo nextest run`, with no
/// display.
///
/// The scripts find `program`, and the programs beside it. Give the test `harness = false` in
/// `Cargo.toml`.
///
/// ```no_run
/// # macro_rules! env { ($name:literal) => { $name } }
/// fn main() -> std::process::ExitCode {
///     mkodt::cargo_test(env!("CARGO_MANIFEST_DIR"), env!("CARGO_BIN_EXE_sketcher"))
/// }
/// ```
#[must_use = "return it from `main`"]
pub fn cargo_test(workspace: impl AsRef<Path>, program: impl AsRef<Path>) -> ExitCode {
    match trials(workspace.as_ref(), program.as_ref()) {
        Ok(trials) => {
            let arguments = libtest_mimic::Arguments::from_args();
            libtest_mimic::run(&arguments, trials).exit_code()
        }
        Err(error) => {
            eprintln!("mkodt: {error}");
            ExitCode::FAILURE
        }
    }
}

fn trials(folder: &Path, program: &Path) -> Result<Vec<Trial>, Box<dyn Error>> {
    let cancellation = Cancellation::new();
    cancellation.cancel_on_signals();
    let tests = Workspace::find(Some(folder))?.tests(Suite::Full)?;
    if tests.is_empty() {
        return Err(SelectionError::Nothing.into());
    }

    let mut config = Config::default();
    config.schedule.jobs = Some(NonZeroUsize::MIN);
    if let Some(folder) = program.parent() {
        config.folders.programs.push(folder.to_owned());
    }
    let harness = Arc::new(Harness {
        executor: LocalExecutor::new(&config.folders)?,
        config,
        cancellation,
    });

    let trials = tests.into_iter().map(|test| {
        let harness = Arc::clone(&harness);
        Trial::ignorable_test(test.id(), move || harness.run(test))
    });
    Ok(trials.collect())
}

/// What all the trials share.
struct Harness {
    config: Config,
    executor: LocalExecutor,
    cancellation: Cancellation,
}

impl Harness {
    fn run(&self, test: Test) -> Result<Completion, Failed> {
        let mut completion = Err(Failed::without_message());
        Runner::new(&self.config, &self.executor).run(&[test], &self.cancellation, |event| {
            if let Event::TestFinished { result } = event {
                completion = completion_of(result);
            }
        });
        completion
    }
}

fn completion_of(result: &TestResult) -> Result<Completion, Failed> {
    match result.verdict {
        Verdict::Passed => Ok(Completion::Completed),
        Verdict::Skipped => Ok(Completion::ignored_with("the script excludes this system")),
        Verdict::Flaky | Verdict::Failed | Verdict::NotRun => {
            Err(format!("{}\n  again:    {}", result.paragraph(), result.command).into())
        }
    }
}
