//! An application in a person's hands, behind real windows.

use std::path::PathBuf;

use dacapo_capture_bar::Bar;
use dacapo_model::{Application, NodeId};
use dacapo_protocol::{Failure, Outcome};
use dacapo_recorder::{Capture, Live, Picked};
use dacapo_target::{Content, Input, Origin, Target};
use dacapo_view::{Driver, InputResult, Interactivity, Next, Recipient, Wakeup};

use crate::app::ToolkitApp;
use crate::room_check::RoomCheck;

/// Passes between the windows, the recorder and, during a capture, the capture bar.
pub struct LiveDriver {
    live: Live<ToolkitApp>,
    bar: Option<Bar<NodeId>>,
    room_check: Option<RoomCheck>,
}

impl LiveDriver {
    /// With a capture, all that the person does is written to it, and the bar is shown.
    pub fn new(app: ToolkitApp, capture: Option<Capture>) -> Self {
        Self::of(Live::new(app, capture))
    }

    pub(crate) fn of(live: Live<ToolkitApp>) -> Self {
        let mut driver = Self {
            bar: live.is_capture().then(Bar::default),
            room_check: live.is_capture().then(RoomCheck::default),
            live,
        };
        driver.show_news();
        driver
    }

    /// Ends the capture, if there is one. `interruption` is what cut it short, if anything did.
    pub fn conclude(self, interruption: Option<Failure>) -> Outcome {
        self.live.conclude(interruption)
    }

    fn show_news(&mut self) {
        if let Some(bar) = &mut self.bar {
            for news in self.live.take_news() {
                bar.show(news);
            }
        }
    }

    /// While the person pauses or makes a checkpoint, the application stands still.
    fn is_paused(&self) -> bool {
        self.interactivity() != Interactivity::Input
    }
}

impl Recipient for LiveDriver {
    fn app(&self) -> &dyn Application {
        self.live.target().model()
    }

    fn input(&mut self, node: NodeId, input: Input) -> InputResult {
        // A window can be resized even during a pause, and the model must not miss that.
        let origin = self.live.target().origin(input.event());
        if self.is_paused() && origin != Origin::WindowSystem {
            return InputResult::Delivered;
        }
        let app = self.live.target().model();
        let check = self.room_check.as_mut();
        let warning = check.and_then(|check| check.warning(app, node, &input));
        let taken = self.live.input(node, input);
        if taken.is_ok()
            && let Some(warning) = warning
        {
            self.live.warn(warning);
        }
        self.show_news();
        match taken {
            Ok(()) => InputResult::Delivered,
            Err(rejection) => InputResult::Refused(rejection.to_string()),
        }
    }

    fn interactivity(&self) -> Interactivity {
        match &self.bar {
            Some(bar) => bar.interactivity_of_application(),
            None => Interactivity::Input,
        }
    }

    fn pick(&mut self, node: Option<NodeId>) {
        let Some(bar) = &mut self.bar else {
            return;
        };
        let picked = node.map(|node| Picked {
            node,
            name: self.live.target().describe(node).name.to_owned(),
            properties: self.live.checkable_properties(node),
        });
        bar.picked(picked);
        self.tick();
    }

    fn places(&self, content: Content) -> Vec<(String, PathBuf)> {
        self.live.authorised_folders(content)
    }
}

impl Driver for LiveDriver {
    fn next(&self) -> Next {
        if self.live.is_over() {
            return Next::Exit;
        }
        match self.live.time_to_next_tick() {
            Some(delay) if !self.is_paused() => Next::After(delay),
            _ => Next::Idle,
        }
    }

    fn wakeup(&self) -> Option<Wakeup> {
        // What comes during a pause is received by the tick that ends it.
        let bell = self.live.target().outside()?.bell();
        Some(Box::pin(bell.rung()))
    }

    fn tick(&mut self) {
        if let Some(bar) = &mut self.bar {
            for addition in bar.take_additions() {
                self.live.add(addition);
            }
            if bar.take_done() {
                self.live.done();
            }
        }
        if self.is_paused() {
            self.live.pause();
        } else {
            self.live.tick();
        }
        self.show_news();
    }

    fn bar(&self) -> Option<&dyn Recipient> {
        Some(self.bar.as_ref()?)
    }

    fn bar_mut(&mut self) -> Option<&mut dyn Recipient> {
        Some(self.bar.as_mut()?)
    }
}
