//! Capturing, replaying or exploring the scenario that the environment names.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use dacapo_engine::{Explorer, Record, outside_for_exploring, panics};
use dacapo_outside::{Outside, Source};
use dacapo_protocol::{
    Exploration, Failure, FailureKind, Mode, Outcome, Replier, Request, Route, Screen, codes,
};
use dacapo_recorder::{Capture, Head};
use dacapo_store::{InputGuard, RECORD_FILE, Scenario, redact, say_error};
use dacapo_toolkit_app::{
    AfterStop, Build, HandoverDriver, LiveDriver, MarkObserver, ToolkitReplay, run_in_windows,
    settings_of,
};

/// Claims the record, does the work, and replies to `mkodt`.
pub(crate) fn serve(mode: &Mode, build: &Build) -> Result<Outcome, Failure> {
    let request = Request::from_environment().map_err(unusable)?;
    let progress = Arc::new(AtomicU64::new(0));
    let replier = match &request.reply {
        Some(path) => Some(Replier::claim(path, progress.clone()).map_err(unusable)?),
        // The program was started by hand, and nobody listens.
        None => None,
    };
    panics::watch();
    let worked = panics::catch(|| match mode {
        Mode::Capture(folder) if request.stop.is_none() => capture(folder, &request, build),
        Mode::Capture(folder) => replay(folder, request, AfterStop::Capture, progress, build),
        Mode::Replay(folder) => match &request.explore {
            Some(exploration) => explore(folder, exploration, &progress, build),
            None => replay(folder, request, AfterStop::Use, progress, build),
        },
    });
    let outcome = masked(worked.flatten().unwrap_or_else(Outcome::from))?;
    if let Some(replier) = replier {
        replier.finish(&outcome).map_err(unusable)?;
    }
    Ok(outcome)
}

/// The paths of a lost node stay whole, as a repair is made of them.
fn masked(mut outcome: Outcome) -> Result<Outcome, Failure> {
    let lost = outcome.lost.take();
    let mut outcome = redact::fields(outcome).map_err(unusable)?;
    outcome.lost = lost;
    Ok(outcome)
}

fn capture(folder: &Path, request: &Request, build: &Build) -> Result<Outcome, Failure> {
    if !dacapo_view::has_display() {
        return Err(Failure::new(
            codes::RECORD,
            "a capture needs a display, and there is none",
            "Run it on a desktop, or under Xvfb.",
        ));
    }
    let scenario = open(folder)?;
    let mut app = build(Outside::watched(Source::Real), settings_of(&scenario));
    let head = if request.effects {
        Head::watching(&mut app, &scenario)
    } else {
        Head::default()
    };
    let capture = Capture::start(scenario, head)?;
    let (driver, interruption) = run_in_windows(LiveDriver::new(app, Some(capture)));
    Ok(driver.conclude(interruption))
}

fn replay(
    folder: &Path,
    request: Request,
    after_stop: AfterStop,
    progress: Arc<AtomicU64>,
    build: &Build,
) -> Result<Outcome, Failure> {
    let mut scenario = open(folder)?;
    let mut record = Record::open(&scenario, &request)?;
    // A person who takes over needs windows, and so does real input.
    let needs_windows = request.stop.is_some() || request.route == Route::Os;
    let has_windows = needs_windows || is_shown(request.screen);
    let wants_marks = request.marks;
    let is_update = request.update;
    let inputs = InputGuard::in_application(record.path(), &scenario);

    let outside = record.outside(&mut scenario, &request);
    let app = build(outside, settings_of(&scenario));
    let mut replay = ToolkitReplay::new(app, scenario, record, request, progress);
    if wants_marks {
        replay.observe(Box::new(MarkObserver));
    }
    let mut outcome = if has_windows {
        let (driver, interruption) = run_in_windows(HandoverDriver::new(replay, after_stop));
        driver.conclude(interruption)
    } else {
        let panic = panics::catch(|| replay.run()).err();
        replay.conclude(panic)
    };
    if let Some(disturbance) = inputs.disturbance() {
        if is_update {
            let advice = "Update it by itself, or with -j1.";
            let failure = Failure::new(codes::RECORD, &disturbance, advice);
            outcome
                .failure
                .get_or_insert(failure.of_kind(FailureKind::Setup));
        }
        outcome.warnings.push(disturbance);
    }
    outcome.warnings.extend(inputs.put_back());
    // A capture has printed its own warnings as they came.
    if after_stop == AfterStop::Use {
        for warning in &outcome.warnings {
            say_error!("dacapo: warning: {warning}");
        }
    }
    Ok(outcome)
}

fn explore(
    folder: &Path,
    request: &Exploration,
    progress: &AtomicU64,
    build: &Build,
) -> Result<Outcome, Failure> {
    let mut scenario = open(folder)?;
    let outside = outside_for_exploring(&mut scenario)?;
    let app = build(outside, settings_of(&scenario));
    let mut explorer = Explorer::new(app, scenario, request, progress)?;
    let failure = panics::catch(|| explorer.run()).flatten().err();
    Ok(explorer.conclude(failure))
}

fn open(folder: &Path) -> Result<Scenario, Failure> {
    dacapo_store::recover(&folder.join(RECORD_FILE)).map_err(unusable)?;
    Scenario::open(folder, dacapo_store::environment()).map_err(unusable)
}

pub(crate) fn is_shown(screen: Screen) -> bool {
    match screen {
        Screen::Headed => true,
        Screen::Headless => false,
        Screen::Automatic => dacapo_view::has_display(),
    }
}

/// The failure for an environment or a scenario that the application cannot start in.
pub(crate) fn unusable(error: impl Display) -> Failure {
    Failure::new(codes::RECORD, error, "").of_kind(FailureKind::Setup)
}
