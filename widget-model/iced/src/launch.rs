//! Capturing, replaying or exploring the scenario that the environment names.

use std::path::Path;

use dacapo_engine::serving::{self, Claim, is_shown, open, unusable};
use dacapo_engine::{AfterStop, Explorer, Record, outside_for_exploring, panics};
use dacapo_outside::{Outside, Source};
use dacapo_protocol::{Exploration, Failure, FailureKind, Mode, Outcome, RequestError, codes};
use dacapo_recorder::{Capture, Head, Live};
use dacapo_store::{InputGuard, redact};

use crate::app::IcedApp;
use crate::capture::Session;
use crate::on_screen::{Handover, IcedReplay};
use crate::program::Program;
use crate::runtime::watchdog;
use crate::system::{exit, home};
use crate::windows;

pub(crate) fn serve(mode: Result<Mode, RequestError>, program: Box<dyn Program>) -> ! {
    redact::start();
    watchdog::start();
    let outcome = serving::serve(|claim| {
        let mode = mode.map_err(unusable)?;
        home::verify().map_err(unusable)?;
        exit::catch(move || run(&mode, claim, program)).unwrap_or_else(|| Err(ended_by_library()))
    });
    home::clean_up();
    exit::finish(serving::exit_code(&outcome))
}

fn run(mode: &Mode, claim: Claim, program: Box<dyn Program>) -> Result<Outcome, Failure> {
    match (mode, &claim.request.explore) {
        (Mode::Capture(folder), _) if claim.request.stop.is_none() => {
            capture(folder, claim, program)
        }
        (Mode::Capture(folder), _) => replay(folder, claim, AfterStop::Capture, program),
        (Mode::Replay(folder), Some(request)) => explore(folder, request, &claim, program),
        (Mode::Replay(folder), None) => replay(folder, claim, AfterStop::Use, program),
    }
}

/// An `exit` within `update` or a task is the application's own end, and does not come here.
fn ended_by_library() -> Failure {
    let cause = "the display was lost, or `exit` was called outside `update` and tasks";
    let advice = "X11's library ends the process when its server goes away. Run it again on a \
        display that stays; a replay needs none with --headless. The earlier record is untouched.";
    Failure::new(codes::RECORD, cause, advice).of_kind(FailureKind::Death)
}

fn capture(folder: &Path, claim: Claim, program: Box<dyn Program>) -> Result<Outcome, Failure> {
    serving::verify_display()?;
    let scenario = open(folder)?;
    let outside = Outside::watched(Source::Real);
    let mut app = IcedApp::start(program, outside, &scenario, None).map_err(unusable)?;
    let head = if claim.request.effects {
        Head::watching(&mut app, &scenario)
    } else {
        Head::default()
    };
    let capture = Capture::start(scenario, head)?;
    let mut session = Session::new(Live::new(app, Some(capture))).with_bar();
    let interruption = windows::show(&mut session);
    Ok(session.conclude(interruption))
}

fn replay(
    folder: &Path,
    claim: Claim,
    after_stop: AfterStop,
    program: Box<dyn Program>,
) -> Result<Outcome, Failure> {
    let Claim { request, progress } = claim;
    let mut scenario = open(folder)?;
    let (mut record, variants) = Record::open_with_variants(&scenario, &request)?;
    let has_windows = request.stop.is_some() || is_shown(request.screen);
    let is_update = request.update;
    let inputs = InputGuard::in_application(record.path(), &scenario);

    let outside = record.outside(&mut scenario, &request);
    let app = IcedApp::start(program, outside, &scenario, Some(variants)).map_err(unusable)?;
    // Only the trials of a repair, a shrinking or an exploration ask for candidates.
    app.with_runtime(|runtime| runtime.is_trial = request.candidates);
    let mut replay = IcedReplay::new(app, scenario, record, request, progress);
    let mut outcome = if has_windows {
        let mut driver = Handover::new(replay, after_stop);
        let interruption = windows::show(&mut driver);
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
    program: Box<dyn Program>,
) -> Result<Outcome, Failure> {
    let mut scenario = open(folder)?;
    let outside = outside_for_exploring(&mut scenario)?;
    let app = IcedApp::start(program, outside, &scenario, None).map_err(unusable)?;
    let mut explorer = Explorer::new(app, scenario, request, &claim.progress)?;
    let failure = panics::catch(|| explorer.run()).flatten().err();
    Ok(explorer.conclude(failure))
}
