//! Joining a mode to a front end.

use std::env;
use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use dacapo_engine::{Explorer, Record, Replay};
use dacapo_format::{Baseline, Scenario};
use dacapo_model::{App, Application, Settings, Ui, Watcher};
use dacapo_recorder::{Capture, Live};
use dacapo_results::{Exploration, Failure, Mode, Outcome, Replier, Request, Route, Screen, codes};
use dacapo_view::WindowsError;

use crate::panics::{self, catch, interruption};
use crate::relay::Relay;

type Build<'a> = Box<dyn FnOnce(Settings) -> Box<dyn Application> + 'a>;

/// Runs an application, and gives the code for `main` to return.
///
/// `build` makes the first nodes and gives the application's state. The environment decides whether this is
/// normal use, a capture (`CATRECORDCAPTURE`) or a replay (`CATRECORDREPLAY`). No handler can tell which.
#[must_use = "return it from `main`"]
pub fn run<S: 'static>(build: impl FnOnce(&mut Ui<S>) -> S) -> ExitCode {
    launch(Box::new(|settings| Box::new(App::new(settings, build))))
}

fn launch(build: Build<'_>) -> ExitCode {
    let outcome = match Mode::from_environment() {
        Ok(None) => return use_normally(build),
        Ok(Some(mode)) => serve(&mode, build).unwrap_or_else(Outcome::from),
        Err(error) => unusable(error).into(),
    };
    if let Some(failure) = &outcome.failure {
        eprintln!("dacapo: code {}: {failure}", failure.code);
    }
    outcome.code().into()
}

fn use_normally(build: Build<'_>) -> ExitCode {
    let program = env::current_exe().unwrap_or_default();
    let program = program.file_stem().map_or("dacapo".into(), |name| name.to_string_lossy());
    match dacapo_view::run(Live::new(build(Settings::user(&program)), None)).1 {
        Ok(()) => ExitCode::SUCCESS,
        Err(WindowsError::Panicked(panic)) => std::panic::resume_unwind(panic),
        Err(error) => {
            eprintln!("{program}: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Claims the record, does the work, and replies.
fn serve(mode: &Mode, build: Build<'_>) -> Result<Outcome, Failure> {
    let request = Request::from_environment().map_err(unusable)?;
    let progress = Arc::new(AtomicU64::new(0));
    let replier =
        request.reply.as_deref().map(|path| Replier::claim(path, progress.clone())).transpose().map_err(unusable)?;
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
    replier.map_or(Ok(()), |replier| replier.finish(&outcome)).map_err(unusable)?;
    Ok(outcome)
}

fn capture(folder: &Path, request: &Request, build: Build<'_>) -> Result<Outcome, Failure> {
    if !dacapo_view::has_display() {
        return Err(Failure::new(
            codes::RECORD,
            "a capture needs a display, and there is none",
            "Run it on a desktop, or under Xvfb.",
        ));
    }
    let scenario = open(folder)?;
    let mut app = build(settings(&scenario));
    let effects = request.effects.then(|| (Watcher::new(&mut *app, &|text| scenario.mask(text)), Baseline::default()));
    let (live, shown) = dacapo_view::run(Live::new(app, Some(Capture::start(scenario, &[], effects)?)));
    Ok(live.conclude(interruption(shown)))
}

fn replay(
    folder: &Path,
    request: Request,
    will_capture: bool,
    progress: Arc<AtomicU64>,
    build: Build<'_>,
) -> Result<Outcome, Failure> {
    let scenario = open(folder)?;
    let record = Record::open(&scenario, &request)?;
    let is_shown = match request.screen {
        _ if request.stop.is_some() || request.route == Route::Os => true,
        Screen::Automatic => dacapo_view::has_display(),
        screen => screen == Screen::Headed,
    };
    let mut replay = Replay::new(build(settings(&scenario)), scenario, record, request, progress);
    let outcome = if is_shown {
        let (relay, shown) = dacapo_view::run(Relay::new(replay, will_capture));
        relay.conclude(interruption(shown))
    } else {
        let panic = catch(|| replay.run()).err();
        replay.conclude(panic)
    };
    // A capture has printed its own as they came.
    outcome.warnings.iter().filter(|_| !will_capture).for_each(|warning| eprintln!("dacapo: warning: {warning}"));
    Ok(outcome)
}

fn explore(folder: &Path, request: &Exploration, progress: &AtomicU64, build: Build<'_>) -> Result<Outcome, Failure> {
    let scenario = open(folder)?;
    let mut explorer = Explorer::new(build(settings(&scenario)), scenario, request, progress)?;
    let failure = catch(|| explorer.run()).flatten().err();
    Ok(explorer.conclude(failure))
}

fn open(folder: &Path) -> Result<Scenario, Failure> {
    let variables =
        env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    Scenario::open(folder, variables.collect()).map_err(unusable)
}

fn settings(scenario: &Scenario) -> Settings {
    let variables = scenario.variables().clone();
    Settings::fixed(scenario.folder(), move |name| variables.get(name).cloned())
}

fn unusable(error: impl Display) -> Failure {
    Failure::new(codes::RECORD, error, "")
}
