//! A replay on screen that may hand its windows to a person, as `--until` asks.
//!
//! A process can open windows only once, so one driver must last through both.

use std::mem;
use std::path::PathBuf;

use dacapo_engine::{AfterStop, Handover};
use dacapo_model::{Application, Content, Input, NodeId, Point};
use dacapo_protocol::{Failure, Outcome};
use dacapo_view::{Driver, InputResult, Interactivity, Next, Placed, Recipient, Wakeup};

use crate::app::ToolkitApp;
use crate::gestures::ToolkitReplay;
use crate::live_driver::LiveDriver;
use crate::replay_driver::ReplayDriver;

/// The driver of a replay on screen.
pub struct HandoverDriver {
    phase: Phase,
    after_stop: AfterStop,
    /// What the replay has to say, once it has handed over.
    earlier: Outcome,
}

enum Phase {
    Replaying(Box<ReplayDriver>),
    /// Only within [`HandoverDriver::hand_over`], or after a panic there.
    Changing,
    Live(Box<LiveDriver>),
}

impl HandoverDriver {
    /// Starts with the replay.
    pub fn new(replay: ToolkitReplay, after_stop: AfterStop) -> Self {
        Self {
            phase: Phase::Replaying(Box::new(ReplayDriver(replay))),
            after_stop,
            earlier: Outcome::default(),
        }
    }

    /// The outcome of the replay, or of what followed it.
    pub fn conclude(self, interruption: Option<Failure>) -> Outcome {
        let failure = interruption.or(self.earlier.failure.clone());
        let outcome = match self.phase {
            Phase::Replaying(mut driver) => return driver.0.conclude(failure),
            Phase::Live(driver) => driver.conclude(failure),
            Phase::Changing => failure.map(Outcome::from).unwrap_or_default(),
        };
        outcome.after(self.earlier)
    }

    fn hand_over(&mut self) {
        self.phase = match mem::replace(&mut self.phase, Phase::Changing) {
            Phase::Replaying(driver) => Phase::Live(Box::new(self.go_live(driver.0.hand_over()))),
            other => other,
        };
    }

    fn go_live(&mut self, handover: Handover<ToolkitApp>) -> LiveDriver {
        let (live, earlier) = handover.go_live(self.after_stop);
        self.earlier = earlier;
        LiveDriver::of(live)
    }

    fn driver(&self) -> &dyn Driver {
        match &self.phase {
            Phase::Replaying(driver) => &**driver,
            Phase::Live(driver) => &**driver,
            Phase::Changing => unreachable!("the windows close at a panic"),
        }
    }

    fn driver_mut(&mut self) -> &mut dyn Driver {
        match &mut self.phase {
            Phase::Replaying(driver) => &mut **driver,
            Phase::Live(driver) => &mut **driver,
            Phase::Changing => unreachable!("the windows close at a panic"),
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
        if self.earlier.failure.is_some() {
            return Next::Exit;
        }
        self.driver().next()
    }

    fn wakeup(&self) -> Option<Wakeup> {
        self.driver().wakeup()
    }

    fn tick(&mut self) {
        self.driver_mut().tick();
        if matches!(&self.phase, Phase::Replaying(driver) if driver.0.has_stopped()) {
            self.hand_over();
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
