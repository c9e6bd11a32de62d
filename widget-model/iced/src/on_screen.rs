//! What is behind real windows: a replay, a person's session, or the one and then the other.

use std::time::Duration;

use dacapo_engine::{GestureStatus, Gestures, Phase, Replay, Succession};
use dacapo_protocol::{Failure, FailureKind, Route, codes};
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

    fn follow_focus(&mut self, focused: Option<Id>) -> Option<Id> {
        self.follow_focus(focused)
    }
}

/// A replay that may hand its windows to a person, as `--until` and `--from` ask.
pub(crate) type Handover = Succession<IcedReplay, Session>;

impl Driver for Handover {
    fn app(&self) -> &IcedApp {
        match self.phase() {
            Phase::Replaying(replay) => replay.target(),
            Phase::Live(session) => session.app(),
        }
    }

    fn handle(&mut self, window: Id, event: Event) {
        if let Phase::Live(session) = self.phase_mut() {
            session.handle(window, event);
        }
    }

    fn tick(&mut self) -> Option<Duration> {
        if let Phase::Replaying(replay) = self.phase_mut() {
            replay.tick();
            if !replay.has_stopped() {
                return replay.time_to_next_tick();
            }
            self.hand_over(Replay::hand_over, |live| Session::new(live).with_bar());
        }
        let has_failed = self.has_failed();
        match self.phase_mut() {
            Phase::Live(session) if !has_failed => Driver::tick(&mut **session),
            _ => None,
        }
    }

    fn extras(&self, window: Id) -> Extras {
        match self.phase() {
            Phase::Replaying(_) => Extras::default(),
            Phase::Live(session) => session.extras(window),
        }
    }

    fn follow_focus(&mut self, focused: Option<Id>) -> Option<Id> {
        match self.phase_mut() {
            Phase::Replaying(_) => None,
            Phase::Live(session) => session.follow_focus(focused),
        }
    }
}
