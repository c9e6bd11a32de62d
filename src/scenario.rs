//! Capturing, replaying or exploring the scenario that the environment names.

use std::path::Path;

use dacapo_engine::serving::{self, Claim, is_shown, open};
use dacapo_engine::{AfterStop, Explorer, Record, outside_for_exploring, panics};
use dacapo_outside::{Outside, Source};
use dacapo_protocol::{Exploration, Failure, Mode, Outcome, Request, Route};
use dacapo_recorder::{Capture, Head};
use dacapo_store::InputGuard;
use dacapo_toolkit_app::{
    Build, HandoverDriver, LiveDriver, MarkObserver, ToolkitReplay, run_in_windows, settings_of,
};

pub(crate) fn serve(mode: &Mode, build: &Build) -> Outcome {
    serving::serve(|claim| match (mode, &claim.request.explore) {
        (Mode::Capture(folder), _) if claim.request.stop.is_none() => {
            capture(folder, &claim.request, build)
        }
        (Mode::Capture(folder), _) => replay(folder, claim, AfterStop::Capture, build),
        (Mode::Replay(folder), Some(request)) => explore(folder, request, &claim, build),
        (Mode::Replay(folder), None) => replay(folder, claim, AfterStop::Use, build),
    })
}

fn capture(folder: &Path, request: &Request, build: &Build) -> Result<Outcome, Failure> {
    serving::verify_display()?;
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
    claim: Claim,
    after_stop: AfterStop,
    build: &Build,
) -> Result<Outcome, Failure> {
    let Claim { request, progress } = claim;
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
    serving::end_replay(&mut outcome, inputs, is_update, after_stop);
    Ok(outcome)
}

fn explore(
    folder: &Path,
    request: &Exploration,
    claim: &Claim,
    build: &Build,
) -> Result<Outcome, Failure> {
    let mut scenario = open(folder)?;
    let outside = outside_for_exploring(&mut scenario)?;
    let app = build(outside, settings_of(&scenario));
    let mut explorer = Explorer::new(app, scenario, request, &claim.progress)?;
    let failure = panics::catch(|| explorer.run()).flatten().err();
    Ok(explorer.conclude(failure))
}
