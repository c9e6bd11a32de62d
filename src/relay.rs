//! A replay on screen that may hand its windows to a person. A process can open windows only once, so they stay.

use std::path::PathBuf;

use dacapo_engine::{Handover, Replay};
use dacapo_model::{Application, Content, Input, NodeId, Point};
use dacapo_protocol::{Failure, Outcome};
use dacapo_recorder::{Capture, Live};
use dacapo_view::{Attention, Driver, Next, Placed, Reception, Recipient};

pub(crate) struct Relay {
    /// A [`Replay`], then perhaps a [`Live`]. `None` only in between.
    driver: Option<Box<dyn Driver>>,
    will_capture: bool,
    failure: Option<Failure>,
}

impl Relay {
    pub(crate) fn new(replay: Replay, will_capture: bool) -> Self {
        Self {
            driver: Some(Box::new(replay)),
            will_capture,
            failure: None,
        }
    }

    pub(crate) fn conclude(mut self, interruption: Option<Failure>) -> Outcome {
        let failure = interruption.or(self.failure.take());
        if let Some(mut replay) = self.take_if(|_: &Replay| true) {
            return replay.conclude(failure);
        }
        let mut outcome = match self.take_if(|_: &Live| true) {
            Some(live) => live.conclude(failure),
            None => Outcome {
                failure,
                ..Outcome::default()
            },
        };
        outcome.remarks.extend((!self.will_capture).then(|| {
            "the replay stopped where it was asked to, and checked nothing after that".to_owned()
        }));
        outcome
    }

    fn take_if<D: Driver>(&mut self, test: impl Fn(&D) -> bool) -> Option<D> {
        let driver = self.driver.take_if(|driver| {
            (&**driver as &dyn std::any::Any)
                .downcast_ref()
                .is_some_and(&test)
        })?;
        (driver as Box<dyn std::any::Any>)
            .downcast()
            .ok()
            .map(|driver| *driver)
    }

    fn inner(&self) -> &dyn Driver {
        self.driver
            .as_deref()
            .expect("a driver follows at once on the one that is taken")
    }

    fn inner_mut(&mut self) -> &mut dyn Driver {
        self.driver
            .as_deref_mut()
            .expect("a driver follows at once on the one that is taken")
    }
}

impl Recipient for Relay {
    fn app(&self) -> &dyn Application {
        self.inner().app()
    }

    fn input(&mut self, target: NodeId, input: Input) -> Reception {
        self.inner_mut().input(target, input)
    }

    fn attention(&self) -> Attention {
        self.inner().attention()
    }

    fn pick(&mut self, node: Option<NodeId>) {
        self.inner_mut().pick(node);
    }

    fn places(&self, content: Content) -> Vec<(String, PathBuf)> {
        self.inner().places(content)
    }

    fn marks(&self) -> &[(NodeId, Point)] {
        self.inner().marks()
    }
}

impl Driver for Relay {
    fn next(&self) -> Next {
        if self.failure.is_some() {
            Next::Exit
        } else {
            self.inner().next()
        }
    }

    fn tick(&mut self) {
        self.inner_mut().tick();
        if let Some(replay) = self.take_if(Replay::has_stopped) {
            let Handover {
                app,
                scenario,
                interactions,
                effects,
                pictures,
            } = replay.hand_over();
            let capture = self
                .will_capture
                .then(|| {
                    Capture::start(scenario, &interactions, effects)
                        .map(|it| it.with_pictures(pictures))
                })
                .transpose();
            self.failure = capture.as_ref().err().cloned();
            self.driver = Some(Box::new(Live::new(app, capture.ok().flatten())));
        }
    }

    fn placed(&mut self, surface: NodeId, window: Placed) {
        self.inner_mut().placed(surface, window);
    }

    fn gesture_ended(&mut self) {
        self.inner_mut().gesture_ended();
    }

    fn bar(&self) -> Option<&dyn Recipient> {
        self.inner().bar()
    }

    fn bar_mut(&mut self) -> Option<&mut dyn Recipient> {
        self.inner_mut().bar_mut()
    }
}
