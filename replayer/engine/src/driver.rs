//! A replay on screen.

use std::time::Instant;

use dacapo_model::{Application, Input, NodeId, Point, inputs};
use dacapo_view::{Attention, Driver, Next, Placed, Reception, Recipient};

use crate::Replay;
use crate::os_input::OsInput;
use crate::route::Gestures;

impl Replay {
    fn os(&mut self) -> Option<&mut OsInput> {
        self.gestures.as_mut()?.os.as_mut()
    }
}

impl Recipient for Replay {
    fn app(&self) -> &dyn Application {
        &*self.app
    }

    /// Nothing from the windows is ever delivered.
    fn input(&mut self, target: NodeId, input: Input) -> Reception {
        if let Some(os) = self.os().filter(|_| !inputs::is_resize(input.event())) {
            os.heard.push((target, input));
        }
        Reception::Held
    }

    fn attention(&self) -> Attention {
        if self
            .gestures
            .as_ref()
            .is_some_and(|gestures| gestures.os.is_some())
        {
            Attention::Rehearsal
        } else {
            Attention::None
        }
    }

    fn marks(&self) -> &[(NodeId, Point)] {
        &self.marks
    }
}

impl Driver for Replay {
    fn next(&self) -> Next {
        if self.end.is_some() {
            Next::Exit
        } else {
            Next::After(self.due.saturating_duration_since(Instant::now()))
        }
    }

    fn tick(&mut self) {
        if self.end.is_none() && Instant::now() >= self.due {
            self.step(false);
        }
    }

    fn placed(&mut self, surface: NodeId, window: Placed) {
        if let Some(Gestures {
            screen,
            os: Some(os),
            ..
        }) = &mut self.gestures
        {
            screen.set_size(surface, window.size);
            os.windows.insert(surface, window);
        }
    }

    fn gesture_ended(&mut self) {
        if let Some(os) = self.os() {
            os.has_arrived = true;
        }
    }
}
