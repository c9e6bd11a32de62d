//! What is behind real windows: a replay, a person's session, or the one and then the other.

use std::time::Duration;

use dacapo_engine::{AfterStop, GestureStatus, Gestures, Replay};
use dacapo_protocol::{Failure, FailureKind, Outcome, Route, codes};
use dacapo_target::Input;
use iced_program::core::Event;
use iced_program::core::window::Id;

use crate::app::{IcedApp, Node};
use crate::capture::Session;
use crate::runtime::TICK;
use crate::windows::{Driver, Extras};

pub(crate) type IcedReplay = Replay<IcedApp, ThroughView>;

/// Every replay of an iced application goes through its view, so `--input view` adds nothing.
pub(crate) struct ThroughView;

impl Gestures<IcedApp> for ThroughView {
    fn start(route: Route) -> Result<Self, Failure> {
        if route == Route::View {
            return Ok(Self);
        }
        let cause = "an iced application cannot be replayed with the real mouse and keyboard";
        Err(
            Failure::new(codes::RECORD, cause, "Run it without --input.")
                .of_kind(FailureKind::Setup),
        )
    }

    fn make(&mut self, _: &IcedApp, _: Node, _: &Input) -> Result<GestureStatus, Failure> {
        Ok(GestureStatus::Done)
    }

    fn has_arrived(&mut self, _: &IcedApp) -> Result<bool, Failure> {
        Ok(true)
    }

    fn draw(&mut self, app: &IcedApp) {
        for window in &app.windows {
            app.with_interface(window.id, |interface| interface.rasterise());
        }
    }

    fn remark(&self, _: u64) -> String {
        "each window was drawn after each step".to_owned()
    }
}

impl Driver for Session {
    fn app(&self) -> &IcedApp {
        self.app()
    }

    fn handle(&mut self, window: Id, event: Event) {
        self.handle(window, event);
    }

    fn tick(&mut self) -> Option<Duration> {
        self.tick();
        (!self.is_over()).then_some(Duration::from_millis(TICK))
    }

    fn extras(&self, window: Id) -> Extras {
        Extras {
            outline: self.outline(window),
            is_paused: self.is_paused(),
            is_resizing: self.is_resizing(window),
        }
    }
}

/// A replay that may hand its windows to a person, as `--until` and `--from` ask.
///
/// One of its two parts is there, unless the handing over has failed.
pub(crate) struct Handover {
    replay: Option<IcedReplay>,
    session: Option<Session>,
    after_stop: AfterStop,
    /// What the replay has to say, once it has handed over.
    earlier: Outcome,
}

impl Handover {
    pub(crate) fn new(replay: IcedReplay, after_stop: AfterStop) -> Self {
        Self {
            replay: Some(replay),
            session: None,
            after_stop,
            earlier: Outcome::default(),
        }
    }

    pub(crate) fn conclude(self, interruption: Option<Failure>) -> Outcome {
        if let Some(mut replay) = self.replay {
            return replay.conclude(interruption);
        }
        let failure = interruption.or(self.earlier.failure.clone());
        let outcome = match self.session {
            Some(session) => session.conclude(failure),
            None => failure.map(Outcome::from).unwrap_or_default(),
        };
        outcome.after(self.earlier)
    }
}

impl Driver for Handover {
    fn app(&self) -> &IcedApp {
        let of_session = || self.session.as_ref().map(Session::app);
        let app = self.replay.as_ref().map(Replay::target).or_else(of_session);
        app.expect("the windows close at a panic")
    }

    fn handle(&mut self, window: Id, event: Event) {
        if let Some(session) = &mut self.session {
            session.handle(window, event);
        }
    }

    fn tick(&mut self) -> Option<Duration> {
        if let Some(replay) = &mut self.replay {
            replay.tick();
            if !replay.has_stopped() {
                return replay.time_to_next_tick();
            }
        }
        if let Some(replay) = self.replay.take() {
            let (live, earlier) = replay.hand_over().go_live(self.after_stop);
            self.session = Some(Session::new(live).with_bar());
            self.earlier = earlier;
        }
        if self.earlier.failure.is_some() {
            return None;
        }
        Driver::tick(self.session.as_mut()?)
    }

    fn extras(&self, window: Id) -> Extras {
        let session = self.session.as_ref();
        session.map(|it| it.extras(window)).unwrap_or_default()
    }
}
