//! Joining a mode to a front end.

use std::env;
use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use dacapo_engine::direct::settings;
use dacapo_engine::panics::{self, catch, interruption};
use dacapo_engine::{Explorer, Record, Replay};
use dacapo_format::Baseline;
use dacapo_model::{App, Settings, Ui, Watcher};
use dacapo_protocol::{
    Exploration, Failure, Mode, Outcome, Replier, Request, Route, Screen, codes, variables,
};
use dacapo_recorder::{Capture, Live};
use dacapo_report::say;
use dacapo_steps::{Build, Harness};
use dacapo_store::Scenario;
use dacapo_view::WindowsError;

use crate::relay::Relay;

/// Runs an application, and gives the code for `main` to return.
///
/// `build` makes the first nodes and gives the application's state. The environment decides whether this is
/// normal use, a capture (`CATRECORDCAPTURE`), a replay (`CATRECORDREPLAY`) or a run of the [step tests](crate::steps)
/// (`DEVICE_RUNNERS_AUTORUN`). No handler can tell which. Only step tests call `build` more than once.
#[must_use = "return it from `main`"]
pub fn run<S: 'static>(build: impl Fn(&mut Ui<S>) -> S + 'static) -> ExitCode {
    launch(Box::new(move |settings| {
        Box::new(App::new(settings, &build))
    }))
}

fn launch(build: Build) -> ExitCode {
    let outcome = match Mode::from_environment() {
        Ok(None) if variables::autorun().is_none() => return use_normally(build),
        Ok(None) => match test_steps(build) {
            Ok(code) => return code.into(),
            Err(failure) => failure.into(),
        },
        Ok(Some(mode)) => serve(&mode, build).unwrap_or_else(Outcome::from),
        Err(error) => unusable(error).into(),
    };
    if let Some(failure) = &outcome.failure {
        eprintln!("dacapo: code {}: {failure}", failure.code);
    }
    outcome.code().into()
}

fn use_normally(build: Build) -> ExitCode {
    let program = env::current_exe().unwrap_or_default();
    let program = program
        .file_stem()
        .map_or("dacapo".into(), |name| name.to_string_lossy());
    match dacapo_view::run(Live::new(build(Settings::user(&program)), None)).1 {
        Ok(()) => ExitCode::SUCCESS,
        Err(WindowsError::Panicked(panic)) => std::panic::resume_unwind(panic),
        Err(error) => {
            eprintln!("{program}: {error}");
            ExitCode::FAILURE
        }
    }
}

fn test_steps(build: Build) -> Result<u8, Failure> {
    if variables::autorun().is_some_and(|value| value == "list") {
        dacapo_steps::list().iter().for_each(|name| say(name));
        return Ok(0);
    }
    let screen = Request::from_environment().map_err(unusable)?.screen;
    panics::watch();
    let mut harness = Harness::begin(build)?;
    if !is_shown(screen) {
        harness.run();
        return harness.end();
    }
    let (harness, shown) = dacapo_view::run(harness);
    interruption(shown).map_or_else(|| harness.end(), Err)
}

fn is_shown(screen: Screen) -> bool {
    screen == Screen::Headed || screen == Screen::Automatic && dacapo_view::has_display()
}

/// Claims the record, does the work, and replies.
fn serve(mode: &Mode, build: Build) -> Result<Outcome, Failure> {
    let request = Request::from_environment().map_err(unusable)?;
    let progress = Arc::new(AtomicU64::new(0));
    let replier = request
        .reply
        .as_deref()
        .map(|path| Replier::claim(path, progress.clone()))
        .transpose()
        .map_err(unusable)?;
    panics::watch();
    let worked = catch(|| match mode {
        Mode::Capture(folder) if request.stop.is_none() => capture(folder, &request, build),
        Mode::Capture(folder) => replay(folder, request, true, progress, build),
        Mode::Replay(folder) => match &request.explore {
            Some(exploration) => explore(folder, exploration, &progress, build),
            None => replay(folder, request, false, progress, build),
        },
    });
    let outcome = worked.flatten().unwrap_or_else(Outcome::from);
    replier
        .map_or(Ok(()), |replier| replier.finish(&outcome))
        .map_err(unusable)?;
    Ok(outcome)
}

fn capture(folder: &Path, request: &Request, build: Build) -> Result<Outcome, Failure> {
    if !dacapo_view::has_display() {
        return Err(Failure::new(
            codes::RECORD,
            "a capture needs a display, and there is none",
            "Run it on a desktop, or under Xvfb.",
        ));
    }
    let scenario = open(folder)?;
    let mut app = build(settings(&scenario));
    let effects = request.effects.then(|| {
        (
            Watcher::new(&mut *app, &|text| scenario.mask(text)),
            Baseline::default(),
        )
    });
    let (live, shown) = dacapo_view::run(Live::new(
        app,
        Some(Capture::start(scenario, &[], effects)?),
    ));
    Ok(live.conclude(interruption(shown)))
}

fn replay(
    folder: &Path,
    request: Request,
    will_capture: bool,
    progress: Arc<AtomicU64>,
    build: Build,
) -> Result<Outcome, Failure> {
    let scenario = open(folder)?;
    let record = Record::open(&scenario, &request)?;
    let is_shown = request.stop.is_some() || request.route == Route::Os || is_shown(request.screen);
    let mut replay = Replay::new(
        build(settings(&scenario)),
        scenario,
        record,
        request,
        progress,
    );
    let outcome = if is_shown {
        let (relay, shown) = dacapo_view::run(Relay::new(replay, will_capture));
        relay.conclude(interruption(shown))
    } else {
        let panic = catch(|| replay.run()).err();
        replay.conclude(panic)
    };
    // A capture has printed its own as they came.
    outcome
        .warnings
        .iter()
        .filter(|_| !will_capture)
        .for_each(|warning| eprintln!("dacapo: warning: {warning}"));
    Ok(outcome)
}

fn explore(
    folder: &Path,
    request: &Exploration,
    progress: &AtomicU64,
    build: Build,
) -> Result<Outcome, Failure> {
    let scenario = open(folder)?;
    let mut explorer = Explorer::new(build(settings(&scenario)), scenario, request, progress)?;
    let failure = catch(|| explorer.run()).flatten().err();
    Ok(explorer.conclude(failure))
}

fn open(folder: &Path) -> Result<Scenario, Failure> {
    Scenario::open(folder, dacapo_store::environment()).map_err(unusable)
}

fn unusable(error: impl Display) -> Failure {
    Failure::new(codes::RECORD, error, "")
}
