//! A replay on screen that may hand its windows to a person, as `--until` asks.

use std::path::PathBuf;

use dacapo_engine::{AfterStop, Phase, Succession};
use dacapo_model::{Application, Content, Input, NodeId, Point};
use dacapo_protocol::{Failure, Outcome};
use dacapo_view::{Driver, InputResult, Interactivity, Next, Placed, Recipient, Wakeup};

use crate::gestures::ToolkitReplay;
use crate::live_driver::LiveDriver;
use crate::replay_driver::ReplayDriver;

/// The driver of a replay on screen.
pub struct HandoverDriver(Succession<ReplayDriver, LiveDriver>);

impl HandoverDriver {
    /// Starts with the replay.
    pub fn new(replay: ToolkitReplay, after_stop: AfterStop) -> Self {
        Self(Succession::new(ReplayDriver(replay), after_stop))
    }

    /// The outcome of the replay, or of what followed it.
    pub fn conclude(self, interruption: Option<Failure>) -> Outcome {
        self.0.conclude(interruption, |phase, failure| match phase {
            Phase::Replaying(mut driver) => driver.0.conclude(failure),
            Phase::Live(driver) => driver.conclude(failure),
        })
    }

    fn driver(&self) -> &dyn Driver {
        match self.0.phase() {
            Phase::Replaying(driver) => &**driver,
            Phase::Live(driver) => &**driver,
        }
    }

    fn driver_mut(&mut self) -> &mut dyn Driver {
        match self.0.phase_mut() {
            Phase::Replaying(driver) => &mut **driver,
            Phase::Live(driver) => &mut **driver,
        }
    }
}

impl Recipient for HandoverDriver {
    fn app(&self) -> &dyn Application {
        self.driver().app()
    }

    fn input(&mut self, node: NodeId, input: Input) -> InputResult {
        self.driver_mut().input(node, input)
    }

    fn interactivity(&self) -> Interactivity {
        self.driver().interactivity()
    }

    fn pick(&mut self, node: Option<NodeId>) {
        self.driver_mut().pick(node);
    }

    fn places(&self, content: Content) -> Vec<(String, PathBuf)> {
        self.driver().places(content)
    }

    fn marks(&self) -> &[(NodeId, Point)] {
        self.driver().marks()
    }
}

impl Driver for HandoverDriver {
    fn next(&self) -> Next {
        if self.0.has_failed() {
            return Next::Exit;
        }
        self.driver().next()
    }

    fn wakeup(&self) -> Option<Wakeup> {
        self.driver().wakeup()
    }

    fn tick(&mut self) {
        self.driver_mut().tick();
        if matches!(self.0.phase(), Phase::Replaying(driver) if driver.0.has_stopped()) {
            self.0
                .hand_over(|driver| driver.0.hand_over(), LiveDriver::of);
        }
    }

    fn placed(&mut self, surface: NodeId, window: Placed) {
        self.driver_mut().placed(surface, window);
    }

    fn gesture_ended(&mut self) {
        self.driver_mut().gesture_ended();
    }

    fn bar(&self) -> Option<&dyn Recipient> {
        self.driver().bar()
    }

    fn bar_mut(&mut self) -> Option<&mut dyn Recipient> {
        self.driver_mut().bar_mut()
    }
}
