//! An iced application's part in a capture, a replay or an exploration.

use std::collections::HashSet;

use dacapo_engine::serving::{self, unusable};
use dacapo_engine::{AfterStop, FrontEnd, Phase, Record};
use dacapo_outside::Outside;
use dacapo_protocol::{Failure, FailureKind, Mode, Outcome, Request, RequestError, codes};
use dacapo_recorder::{Capture, Live};
use dacapo_store::{Scenario, redact};

use crate::app::IcedApp;
use crate::capture::Session;
use crate::on_screen::{Handover, IcedReplay, ThroughView};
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
        let iced = Iced {
            program,
            recorded_variants: None,
            is_trial: claim.request.candidates,
        };
        exit::catch(move || iced.run(&mode, claim)).unwrap_or_else(|| Err(ended_by_library()))
    });
    home::clean_up();
    exit::finish(serving::exit_code(&outcome))
}

/// An `exit` within `update` or a task is the application's own end, and does not come here.
fn ended_by_library() -> Failure {
    let cause = "the display was lost, or `exit` was called outside `update` and tasks";
    let advice = "X11's library ends the process when its server goes away. Run it again on a \
        display that stays; a replay needs none with --headless. The earlier record is untouched.";
    Failure::new(codes::RECORD, cause, advice).of_kind(FailureKind::Death)
}

struct Iced {
    program: Box<dyn Program>,
    /// `None` unless a record has been opened.
    recorded_variants: Option<HashSet<String>>,
    /// Only the trials of a repair, a shrinking or an exploration ask for candidates.
    is_trial: bool,
}

impl FrontEnd for Iced {
    type Target = IcedApp;
    type Gestures = ThroughView;

    const TAKES_OS_INPUT: bool = false;

    fn open_record(&mut self, scenario: &Scenario, request: &Request) -> Result<Record, Failure> {
        let (record, variants) = Record::open_with_variants(scenario, request)?;
        self.recorded_variants = Some(variants);
        Ok(record)
    }

    fn start(self, outside: Outside, scenario: &Scenario) -> Result<IcedApp, Failure> {
        let is_trial = self.is_trial && self.recorded_variants.is_some();
        let app = IcedApp::start(self.program, outside, scenario, self.recorded_variants);
        let app = app.map_err(unusable)?;
        app.with_runtime(|runtime| runtime.is_trial = is_trial);
        Ok(app)
    }

    fn show_capture(app: IcedApp, capture: Capture) -> Outcome {
        let mut session = Session::new(Live::new(app, Some(capture))).with_bar();
        let interruption = windows::show(&mut session);
        session.conclude(interruption)
    }

    fn show_replay(replay: IcedReplay, after_stop: AfterStop) -> Outcome {
        let mut driver = Handover::new(replay, after_stop);
        let interruption = windows::show(&mut driver);
        driver.conclude(interruption, |phase, failure| match phase {
            Phase::Replaying(mut replay) => replay.conclude(failure),
            Phase::Live(session) => session.conclude(failure),
        })
    }
}
