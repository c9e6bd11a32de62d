//! Scenarios as Cargo's tests. The harness chooses and schedules them, so each is a run of its own.

mod arguments;
mod exclusion;

use std::env;
use std::error::Error;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use dacapo_report::{redact, say_error, warn};
use libtest_mimic::{Completion, Conclusion, Failed, Trial};

use self::arguments::Arguments;
use crate::runner::{
    Cancellation, Config, Event, LocalExecutor, Report, Runner, Suite, Test, Verdict, Workspace,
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
    dacapo_shell::serve_if_asked();
    let arguments = Arguments::from_environment();
    let driver = match env::var_os("NEXTEST") {
        Some(_) => Driver::Nextest,
        None => Driver::Cargo,
    };
    let cancellation = Cancellation::new();
    cancellation.cancel_on_signals();
    let harness = Harness::new(program.as_ref(), &arguments, driver, cancellation);
    match harness.and_then(|harness| harness.run_all(workspace.as_ref(), &arguments)) {
        Ok(conclusion) => conclusion.exit_code(),
        Err(error) => {
            say_error!("mkodt: {error}");
            ExitCode::FAILURE
        }
    }
}

/// The program that has started the test binary.
#[derive(Clone, Copy)]
enum Driver {
    Cargo,
    /// It reads only the exit code, so a test that has started can only pass or fail.
    Nextest,
}

/// What all the trials share.
struct Harness {
    config: Config,
    executor: LocalExecutor,
    cancellation: Cancellation,
    driver: Driver,
}

impl Harness {
    fn new(
        program: &Path,
        arguments: &Arguments,
        driver: Driver,
        cancellation: Cancellation,
    ) -> Result<Self, Box<dyn Error>> {
        let mut config = Config::default();
        config.schedule.jobs = Some(NonZeroUsize::MIN);
        config.script.emit_output = arguments.shows_output();
        if let Some(folder) = program.parent() {
            config.folders.programs.push(folder.to_owned());
        }
        Ok(Self {
            executor: LocalExecutor::new(&config.folders)?,
            config,
            cancellation,
            driver,
        })
    }

    fn run_all(self, folder: &Path, arguments: &Arguments) -> Result<Conclusion, Box<dyn Error>> {
        let workspace = Workspace::find(Some(folder))?;
        let tests = workspace.tests(Suite::Full)?;
        // nextest names the one test that a process is to run.
        if arguments.libtest.filter.is_none() {
            let suspects = workspace.listing(Suite::Full)?.suspects;
            for suspect in suspects.into_iter().chain(workspace.strays(Suite::Full)) {
                warn("mkodt", suspect.warning);
            }
        }
        if tests.is_empty() {
            return Err(SelectionError::Nothing.into());
        }
        let names: Vec<String> = tests.iter().map(Test::id).collect();

        let harness = Arc::new(self);
        let mut trials = Vec::new();
        for (test, name) in tests.into_iter().zip(&names) {
            // nextest starts a process for each test, which must not read every script.
            let is_ignored = arguments.selects(name) && is_excluded(&test);
            let harness = Arc::clone(&harness);
            let trial = Trial::ignorable_test(name, move || harness.run(test));
            trials.push(trial.with_ignored_flag(is_ignored));
        }
        Ok(libtest_mimic::run(&arguments.for_libtest(&names), trials))
    }

    fn run(&self, test: Test) -> Result<Completion, Failed> {
        let runner = Runner::new(&self.config, &self.executor);
        let report = runner.run(&[test], &self.cancellation, |event| match event {
            Event::Output { bytes, .. } => {
                // A reader that has gone, as after `| head`, does not stop the tests.
                let _ = io::stdout().write_all(bytes);
            }
            Event::Warning { id, text } => warn(id, text),
            _ => {}
        });
        self.completion(&report)
    }

    /// The ledger says whether it has passed. Here a skip is only told apart from that.
    fn completion(&self, report: &Report) -> Result<Completion, Failed> {
        if !report.has_passed() {
            let mut lines = Vec::new();
            for result in &report.tests {
                lines.push(result.paragraph());
                if !result.command.is_empty() {
                    lines.push(format!("  again:    {}", result.command));
                }
            }
            return Err(redact::text(&lines.join("\n")).into());
        }
        for result in &report.tests {
            if result.verdict == Verdict::Skipped {
                return self.skipped("the script excludes this system");
            }
            if result.has_only_skipped_cases() {
                return self.skipped("each of its cases was skipped");
            }
            result.print_warnings();
        }
        Ok(Completion::Completed)
    }

    fn skipped(&self, reason: &str) -> Result<Completion, Failed> {
        match self.driver {
            Driver::Cargo => Ok(Completion::ignored_with(reason)),
            Driver::Nextest => Err(Failed::from(format!(
                "Nothing was tested: {reason}, and nextest would count that as a pass.\n\
                 Put `SetOdtParam Replay_<os>=NO` before any condition in the script, \
                 so that the test is listed as ignored, or leave it out with a filter."
            ))),
        }
    }
}

/// A script that cannot be read gets its error when it is run.
fn is_excluded(test: &Test) -> bool {
    let script = dacapo_store::read_text(&test.script);
    script.is_ok_and(|script| exclusion::excludes_this_system(&script))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use clap::Parser;
    use dacapo_report::{Ledger, Run, TestResult};

    use super::*;

    const SCRIPTS: [(&str, &str); 5] = [
        ("Alpha", "true"),
        ("AlphaTwo", "true"),
        ("Broken", "false"),
        ("Excluded", "SetOdtParam Replay_Unix=NO\nfalse"),
        ("Late", "if true; then SetOdtParam Replay_Unix=NO; fi"),
    ];

    /// How many tests passed, failed, were ignored and were filtered out, and what was printed.
    fn run(driver: Driver, flags: &str) -> ([u64; 4], String) {
        let folder = tempfile::tempdir().unwrap();
        let scripts = folder.path().join("F.tst/FunctionTests/TestCases");
        fs::create_dir_all(&scripts).unwrap();
        for (name, script) in SCRIPTS {
            fs::write(scripts.join(format!("{name}.sh")), script).unwrap();
        }
        let log = folder.path().join("log");
        let start = ["scenarios", "--logfile", log.to_str().unwrap()];
        let words = start.into_iter().chain(flags.split_whitespace());
        let arguments = Arguments::try_parse_from(words).unwrap();

        let harness = Harness::new("/bin/sh".as_ref(), &arguments, driver, Cancellation::new());
        let end = harness.unwrap().run_all(folder.path(), &arguments).unwrap();
        let counts = [
            end.num_passed,
            end.num_failed,
            end.num_ignored,
            end.num_filtered_out,
        ];
        (counts, fs::read_to_string(log).unwrap())
    }

    #[test]
    fn filters_select_as_under_rusts_own_harness() {
        for (flags, expected) in [
            ("", [2, 1, 2, 0]),
            ("Alpha --no-capture", [2, 0, 0, 3]),
            ("Alpha --nocapture Broken", [2, 1, 0, 2]),
            ("Alpha Broken Late --skip Two", [1, 1, 1, 2]),
            ("--exact F/Alpha Broken", [1, 0, 0, 4]),
            ("--ignored", [0, 0, 1, 4]),
        ] {
            let (counts, log) = run(Driver::Cargo, flags);
            assert_eq!(counts, expected, "{flags}\n{log}");
        }
    }

    #[test]
    fn a_scenario_that_passes_in_a_run_that_is_stopped_is_no_pass() {
        let arguments = Arguments::try_parse_from(["scenarios"]).unwrap();
        let program = "/bin/sh".as_ref();
        let harness = Harness::new(program, &arguments, Driver::Cargo, Cancellation::new());
        let harness = harness.unwrap();
        for is_stopped in [false, true] {
            let mut ledger = Ledger::new("mkodt", Run::default());
            ledger.finish(TestResult::case("F", "Alpha", None));
            if is_stopped {
                ledger.stop();
            }
            assert_eq!(harness.completion(&ledger.close()).is_err(), is_stopped);
        }
    }

    #[test]
    fn both_spellings_of_no_capture_show_what_the_scripts_print() {
        for (flag, is_shown) in [("--no-capture", true), ("--nocapture", true), ("-q", false)] {
            let arguments = Arguments::try_parse_from(["scenarios", flag]).unwrap();
            let program = "/bin/sh".as_ref();
            let harness = Harness::new(program, &arguments, Driver::Cargo, Cancellation::new());
            assert_eq!(harness.unwrap().config.script.emit_output, is_shown);
        }
    }

    #[test]
    fn nextest_never_takes_a_skipped_scenario_for_a_pass() {
        let (_, ignored) = run(Driver::Nextest, "--list --format terse --ignored");
        assert_eq!(ignored, "F/Excluded: test\n");

        for flags in ["--exact F/Late", "--exact F/Excluded --ignored"] {
            let (counts, log) = run(Driver::Nextest, flags);
            assert_eq!(counts, [0, 1, 0, 4]);
            assert!(log.contains("Nothing was tested"), "{log}");
        }
    }
}
