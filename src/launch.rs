//! Reading from the environment what the application is started for, and doing that.

use std::env;
use std::process::ExitCode;

use dacapo_engine::panics;
use dacapo_engine::serving::{self, is_shown, unusable};
use dacapo_model::{App, Settings, Ui};
use dacapo_outside::Outside;
use dacapo_protocol::{Failure, Mode, Request, variables};
use dacapo_report::say;
use dacapo_steps::{Harness, report_no_start};
use dacapo_store::{redact, say_error};
use dacapo_toolkit_app::{Build, LiveDriver, ToolkitApp, run_in_windows};
use dacapo_view::WindowsError;

use crate::scenario;

/// Runs an application, and gives the code for `main` to return.
///
/// `build` makes the first nodes and gives the application's state. The environment decides whether
/// this is normal use, a capture (`CATRECORDCAPTURE`), a replay (`CATRECORDREPLAY`) or a run of the
/// [step tests](crate::steps) (`DEVICE_RUNNERS_AUTORUN`). No handler can tell which. Only step
/// tests call `build` more than once.
#[must_use = "return it from `main`"]
pub fn run<S: 'static>(build: impl Fn(&mut Ui<S>) -> S + 'static) -> ExitCode {
    // The state's type ends here, so that the rest is compiled once and not in every application.
    launch(Box::new(move |outside, settings| {
        ToolkitApp::new(Box::new(App::behind(outside, settings, &build)))
    }))
}

fn launch(build: Build) -> ExitCode {
    // Before any of the application runs, as that may print a secret and then hang or crash.
    redact::start();
    let outcome = match Mode::from_environment() {
        Ok(Some(mode)) => scenario::serve(&mode, &build),
        Ok(None) if variables::autorun().is_none() => return use_normally(&build),
        Ok(None) => match run_step_tests(build) {
            Ok(code) => return code.into(),
            Err(failure) => failure.into(),
        },
        Err(error) => unusable(error).into(),
    };
    serving::exit_code(&outcome).into()
}

fn use_normally(build: &Build) -> ExitCode {
    let program = program_name();
    let app = build(Outside::default(), Settings::user(&program));
    let (_, shown) = dacapo_view::run(LiveDriver::new(app, None));
    match shown {
        Ok(()) => ExitCode::SUCCESS,
        Err(WindowsError::Panicked(panic)) => std::panic::resume_unwind(panic),
        Err(error) => {
            say_error!("{program}: {error}");
            ExitCode::FAILURE
        }
    }
}

fn program_name() -> String {
    let path = env::current_exe().unwrap_or_default();
    match path.file_stem() {
        Some(name) => name.to_string_lossy().into_owned(),
        None => "dacapo".to_owned(),
    }
}

/// Gives the exit code.
fn run_step_tests(build: Build) -> Result<u8, Failure> {
    if variables::autorun().is_some_and(|value| value == "list") {
        for name in dacapo_steps::try_list()? {
            say(&name);
        }
        return Ok(0);
    }
    let request = Request::from_environment().map_err(unusable);
    let request = request.inspect_err(report_no_start)?;
    panics::watch();
    let mut harness = Harness::begin(build)?;
    if !is_shown(request.screen) {
        harness.run();
        return harness.end();
    }
    match run_in_windows(harness) {
        (harness, None) => harness.end(),
        (_, Some(interruption)) => Err(interruption),
    }
}
