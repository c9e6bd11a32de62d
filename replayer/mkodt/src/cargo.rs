//! Scenarios as Cargo's tests.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use dacapo_report::Verdict;
use libtest_mimic::{Completion, Trial};

use crate::arguments::Arguments;
use crate::launch::Launcher;
use crate::selection::SelectionError;
use crate::{runner, workspace};
use dacapo_process::Cancellation;

/// Replays each scenario of a workspace as a test of `cargo test` or `cargo nextest run`, with no display.
///
/// The scripts find `program`, and the programs beside it. Give the test `harness = false` in `Cargo.toml`.
///
/// ```no_run
/// # macro_rules! env { ($name:literal) => { $name } }
/// fn main() -> std::process::ExitCode {
///     mkodt::cargo_test(env!("CARGO_MANIFEST_DIR"), env!("CARGO_BIN_EXE_sketcher"))
/// }
/// ```
#[must_use = "return it from `main`"]
pub fn cargo_test(workspace: impl AsRef<Path>, program: impl AsRef<Path>) -> ExitCode {
    let cancellation = Cancellation::new();
    cancellation.cancel_on_signals();
    match trials(workspace.as_ref(), program.as_ref(), cancellation) {
        Ok(trials) => {
            libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit_code()
        }
        Err(error) => {
            eprintln!("mkodt: {error}");
            ExitCode::FAILURE
        }
    }
}

fn trials(
    folder: &Path,
    program: &Path,
    cancellation: Cancellation,
) -> Result<Vec<Trial>, Box<dyn Error>> {
    let folder = workspace::find(Some(folder))?;
    let tests = Some(workspace::tests(&folder, false)?)
        .filter(|tests| !tests.is_empty())
        .ok_or(SelectionError::Nothing)?;
    let arguments = Arguments {
        paths: program.parent().map(Into::into).into_iter().collect(),
        ..Arguments::default()
    };
    let launcher = Arc::new(Launcher::new(arguments, folder, false, cancellation)?);
    let trials = tests.into_iter().map(|test| {
        let launcher = launcher.clone();
        Trial::ignorable_test(test.id(), move || {
            match runner::run_test(&launcher, &test).0 {
                result if result.verdict == Verdict::Passed => Ok(Completion::Completed),
                result if result.verdict == Verdict::Skipped => {
                    Ok(Completion::ignored_with("the script excludes this system"))
                }
                result => {
                    Err(format!("{}\n  again:    {}", result.paragraph(), result.command).into())
                }
            }
        })
    });
    Ok(trials.collect())
}
