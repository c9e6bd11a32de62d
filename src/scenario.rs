//! Our toolkit's part in a capture, a replay or an exploration.

use dacapo_engine::{AfterStop, FrontEnd, Observer, serving};
use dacapo_outside::Outside;
use dacapo_protocol::{Failure, Mode, Outcome, Request};
use dacapo_recorder::Capture;
use dacapo_store::Scenario;
use dacapo_toolkit_app::{
    Build, HandoverDriver, LiveDriver, MarkObserver, ToolkitApp, ToolkitReplay, ViewGestures,
    run_in_windows, settings_of,
};

pub(crate) fn serve(mode: &Mode, build: &Build) -> Outcome {
    serving::serve(|claim| Toolkit(build).run(mode, claim))
}

struct Toolkit<'a>(&'a Build);

impl FrontEnd for Toolkit<'_> {
    type Target = ToolkitApp;
    type Gestures = ViewGestures;

    const TAKES_OS_INPUT: bool = true;

    fn start(self, outside: Outside, scenario: &Scenario) -> Result<ToolkitApp, Failure> {
        Ok((self.0)(outside, settings_of(scenario)))
    }

    fn observer(request: &Request) -> Option<Box<dyn Observer<ToolkitApp>>> {
        request.marks.then(|| Box::new(MarkObserver) as _)
    }

    fn show_capture(app: ToolkitApp, capture: Capture) -> Outcome {
        let (driver, interruption) = run_in_windows(LiveDriver::new(app, Some(capture)));
        driver.conclude(interruption)
    }

    fn show_replay(replay: ToolkitReplay, after_stop: AfterStop) -> Outcome {
        let (driver, interruption) = run_in_windows(HandoverDriver::new(replay, after_stop));
        driver.conclude(interruption)
    }
}
