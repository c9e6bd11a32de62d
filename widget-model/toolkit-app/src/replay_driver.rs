//! A replay, behind real windows.

use dacapo_model::{Application, Input, NodeId, Point};
use dacapo_target::{Origin, Target};
use dacapo_view::{Driver, InputResult, Interactivity, Next, Placed, Recipient};

use crate::gestures::ToolkitReplay;
use crate::os_input::OsInput;

/// Shows a replay, and keeps the person's input from it.
pub(crate) struct ReplayDriver(pub(crate) ToolkitReplay);

impl ReplayDriver {
    fn os_input(&mut self) -> Option<&mut OsInput> {
        self.0.gestures_mut()?.os.as_mut()
    }
}

impl Recipient for ReplayDriver {
    fn app(&self) -> &dyn Application {
        self.0.target().model()
    }

    /// Nothing from the windows is ever delivered. With real input, it is what a gesture is judged
    /// by.
    fn input(&mut self, node: NodeId, input: Input) -> InputResult {
        let origin = self.0.target().origin(input.event());
        if origin != Origin::WindowSystem
            && let Some(os_input) = self.os_input()
        {
            os_input.hear(node, input);
        }
        InputResult::Held
    }

    fn interactivity(&self) -> Interactivity {
        match self.0.gestures() {
            Some(gestures) if gestures.os.is_some() => Interactivity::Rehearsal,
            _ => Interactivity::None,
        }
    }

    fn marks(&self) -> &[(NodeId, Point)] {
        &self.0.target().marks
    }
}

impl Driver for ReplayDriver {
    fn next(&self) -> Next {
        self.0.time_to_next_tick().map_or(Next::Exit, Next::After)
    }

    fn tick(&mut self) {
        self.0.tick();
    }

    fn placed(&mut self, surface: NodeId, window: Placed) {
        if let Some(gestures) = self.0.gestures_mut() {
            gestures.placed(surface, window);
        }
    }

    fn gesture_ended(&mut self) {
        if let Some(os_input) = self.os_input() {
            os_input.gesture_ended();
        }
    }
}
