//! Capturing, replaying or exploring the scenario that the environment names, whatever the toolkit.

use std::path::Path;

use dacapo_outside::{Outside, Source};
use dacapo_protocol::{Exploration, Failure, Mode, Outcome, Request, Route};
use dacapo_recorder::{Capture, Head};
use dacapo_store::{InputGuard, Scenario};
use dacapo_target::Explorable;

use crate::explorer::Explorer;
use crate::gestures::Gestures;
use crate::handover::{AfterStop, ForMiddle};
use crate::observer::Observer;
use crate::outside::outside_for_exploring;
use crate::panics;
use crate::record::Record;
use crate::replay::Replay;
use crate::serving::{self, Claim, is_shown, open};
use crate::survey::Surveyor;

/// What a toolkit adds to the engine: starting its application, and showing its windows.
pub trait FrontEnd {
    /// Its running application.
    type Target: Explorable;
    /// What works that application's view.
    type Gestures: Gestures<Self::Target>;

    /// Whether it can be replayed with the real mouse and keyboard.
    const TAKES_OS_INPUT: bool;

    /// Opens the record of a replay, before the application starts.
    fn open_record(&mut self, scenario: &Scenario, request: &Request) -> Result<Record, Failure> {
        Record::open(scenario, request)
    }

    /// Starts the application.
    fn start(self, outside: Outside, scenario: &Scenario) -> Result<Self::Target, Failure>;

    /// The observer of its own that a replay needs, if any.
    fn observer(_request: &Request) -> Option<Box<dyn Observer<Self::Target>>> {
        None
    }

    /// Shows the application to a person, until the capture ends.
    fn show_capture(target: Self::Target, capture: Capture) -> Outcome;

    /// Shows a replay, and whatever follows if that stops early.
    fn show_replay(replay: Replay<Self::Target, Self::Gestures>, after_stop: AfterStop) -> Outcome;

    /// Does what an application that has claimed its record is asked for.
    fn run(self, mode: &Mode, claim: Claim) -> Result<Outcome, Failure>
    where
        Self: Sized,
    {
        match (mode, &claim.request.explore) {
            (Mode::Capture(folder), _) if claim.request.stop.is_none() => {
                capture(self, folder, &claim.request)
            }
            (Mode::Capture(folder), _) => replay(self, folder, claim, AfterStop::Capture),
            (Mode::Replay(folder), Some(request)) if claim.request.after_part => {
                explore_after_part(self, folder, request, &claim)
            }
            (Mode::Replay(folder), Some(request)) => explore(self, folder, request, &claim),
            (Mode::Replay(folder), None) => replay(self, folder, claim, AfterStop::Use),
        }
    }
}

fn capture<F: FrontEnd>(front: F, folder: &Path, request: &Request) -> Result<Outcome, Failure> {
    serving::verify_display()?;
    let scenario = open(folder)?;
    let mut target = front.start(Outside::watched(Source::Real), &scenario)?;
    let head = if request.effects {
        Head::watching(&mut target, &scenario)
    } else {
        Head::default()
    };
    let capture = Capture::start(scenario, head)?;
    Ok(F::show_capture(target, capture))
}

fn replay<F: FrontEnd>(
    mut front: F,
    folder: &Path,
    claim: Claim,
    after_stop: AfterStop,
) -> Result<Outcome, Failure> {
    let Claim { request, progress } = claim;
    let mut scenario = open(folder)?;
    let mut record = front.open_record(&scenario, &request)?;
    // A person who takes over needs windows, and so does real input.
    let has_os_input = F::TAKES_OS_INPUT && request.route == Route::Os;
    let has_windows = request.stop.is_some() || has_os_input || is_shown(request.screen);
    let observers = observers::<F>(&request);
    let is_update = request.update;
    let inputs = InputGuard::in_application(record.path(), &scenario);

    let outside = record.outside(&mut scenario, &request);
    let target = front.start(outside, &scenario)?;
    let mut replay = Replay::new(target, scenario, record, request, progress);
    for observer in observers {
        replay.observe(observer);
    }
    let mut outcome = if has_windows {
        F::show_replay(replay, after_stop)
    } else {
        let panic = panics::catch(|| replay.run()).err();
        replay.conclude(panic)
    };
    serving::end_replay(&mut outcome, inputs, is_update, after_stop);
    Ok(outcome)
}

/// Those that a replay does not make for itself.
fn observers<F: FrontEnd>(request: &Request) -> Vec<Box<dyn Observer<F::Target>>> {
    let mut observers = Vec::from_iter(F::observer(request));
    if let Some(step) = request.survey {
        observers.push(Box::new(Surveyor::new(step)));
    }
    if let Some(middle) = &request.middle {
        observers.push(Box::new(ForMiddle(middle.clone())));
    }
    observers
}

fn explore(
    front: impl FrontEnd,
    folder: &Path,
    request: &Exploration,
    claim: &Claim,
) -> Result<Outcome, Failure> {
    let mut scenario = open(folder)?;
    let outside = outside_for_exploring(&mut scenario)?;
    let target = front.start(outside, &scenario)?;
    let mut explorer = Explorer::new(target, scenario, request, &claim.progress)?;
    let failure = panics::catch(|| explorer.run()).flatten().err();
    Ok(explorer.conclude(failure))
}

fn explore_after_part<F: FrontEnd>(
    mut front: F,
    folder: &Path,
    exploration: &Exploration,
    claim: &Claim,
) -> Result<Outcome, Failure> {
    let request = Request {
        effects: false,
        ..claim.request.clone()
    };
    let mut scenario = open(folder)?;
    let mut record = front.open_record(&scenario, &request)?;
    let outside = record.outside(&mut scenario, &request);
    let target = front.start(outside, &scenario)?;
    let progress = claim.progress.clone();
    let mut replay = Replay::<_, F::Gestures>::new(target, scenario, record, request, progress);
    let panic = panics::catch(|| replay.run()).err();
    if panic.is_some() || !replay.has_stopped() {
        return Ok(replay.conclude(panic));
    }
    let mut explorer = Explorer::after(replay.hand_over(), exploration, &claim.progress)?;
    let failure = panics::catch(|| explorer.run()).flatten().err();
    Ok(explorer.conclude(failure))
}
