//! Gestures made by the real mouse and keyboard, through the helper program.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use dacapo_model::{Input, Key, NodeId};
use dacapo_protocol::os_input::{HELPER, Order};
use dacapo_protocol::{Failure, FailureKind, codes};
use dacapo_view::{Gesture, Placed, Stroke};

const LONGEST_GESTURE: Duration = Duration::from_secs(60);
/// Ends every gesture. A window hands on events in order, so when this has arrived, all of it has.
const END_KEY: &str = "Pause";

/// The helper program, and the gesture that it is making.
pub(crate) struct OsInput {
    helper: Child,
    windows: HashMap<NodeId, Placed>,
    sent: Option<Sent>,
}

struct Sent {
    gesture: Gesture,
    at: Instant,
    heard: Vec<(NodeId, Input)>,
    has_arrived: bool,
}

/// A gesture that has reached its window, and the inputs that the view made of it.
pub(crate) struct Arrival {
    pub(crate) gesture: Gesture,
    pub(crate) heard: Vec<(NodeId, Input)>,
}

impl OsInput {
    pub(crate) fn start() -> Result<Self, Failure> {
        let mut command = Command::new(HELPER);
        let spawned = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let helper = spawned.map_err(|error| {
            Failure::new(
                codes::RECORD,
                format!("cannot start {HELPER}: {error}"),
                format!(
                    "Build it with `cargo build --release -p {HELPER}`, and put it beside mkodt."
                ),
            )
            .of_kind(FailureKind::Setup)
        })?;
        Ok(Self {
            helper,
            windows: HashMap::new(),
            sent: None,
        })
    }

    /// The helper knows only the keys of a US keyboard, and whole notches of the wheel.
    pub(crate) fn can_play(stroke: &Stroke) -> bool {
        match stroke {
            Stroke::Compose(_) => false,
            Stroke::Key(Key::Char(character)) => character.is_ascii_graphic(),
            Stroke::Wheel(notches) => notches.fract() == 0.0,
            _ => true,
        }
    }

    pub(crate) fn placed(&mut self, surface: NodeId, window: Placed) {
        self.windows.insert(surface, window);
    }

    pub(crate) fn send(&mut self, gesture: Gesture) -> Result<(), Failure> {
        let Some(window) = self.windows.get(&gesture.surface()) else {
            return Err(broken("the target has no window"));
        };
        let mut orders = vec![Order::Window(window.system_id as u32)];
        for stroke in gesture.strokes() {
            orders.extend(order_for(stroke, window.scale));
        }
        orders.push(Order::Key(END_KEY.into()));

        let lines: String = orders.iter().map(Order::to_line).collect();
        if let Some(pipe) = &mut self.helper.stdin
            && pipe.write_all(lines.as_bytes()).is_err()
        {
            return Err(self.early_end());
        }
        self.sent = Some(Sent {
            gesture,
            at: Instant::now(),
            heard: Vec::new(),
            has_arrived: false,
        });
        Ok(())
    }

    /// Takes down an input that a window has made.
    pub(crate) fn hear(&mut self, node: NodeId, input: Input) {
        if let Some(sent) = &mut self.sent {
            sent.heard.push((node, input));
        }
    }

    /// Learns that a window has had the key that ends a gesture.
    pub(crate) fn gesture_ended(&mut self) {
        if let Some(sent) = &mut self.sent {
            sent.has_arrived = true;
        }
    }

    /// `None` while the gesture is on its way. An error if it will never arrive.
    pub(crate) fn poll(&mut self) -> Result<Option<Arrival>, Failure> {
        if let Some(Sent { gesture, heard, .. }) = self.sent.take_if(|sent| sent.has_arrived) {
            return Ok(Some(Arrival { gesture, heard }));
        }
        if let Some(sent) = &self.sent
            && sent.at.elapsed() > LONGEST_GESTURE
        {
            return Err(broken(
                "its events did not reach the window within a minute",
            ));
        }
        match self.helper.try_wait().map_err(broken)? {
            Some(_) => Err(self.early_end()),
            None => Ok(None),
        }
    }

    /// Why the helper has ended, in its own words, or the loader's if it lacks a library.
    fn early_end(&mut self) -> Failure {
        let status = match self.helper.wait() {
            Ok(status) => status,
            Err(error) => return broken(error),
        };
        let mut words = String::new();
        if let Some(pipe) = &mut self.helper.stderr {
            // The status alone will do, if it must.
            let _ = pipe.read_to_string(&mut words);
        }
        match words.trim() {
            "" => broken(format!("{HELPER} ended with {status}")),
            words => broken(words),
        }
    }
}

impl Drop for OsInput {
    /// Waiting closes the helper's input, at which it lets go of every key and button.
    fn drop(&mut self) {
        let _ = self.helper.wait();
    }
}

/// `scale` is how many of the screen's pixels make a logical one.
fn order_for(stroke: &Stroke, scale: f32) -> Option<Order> {
    let pixel = |logical: f32| (logical * scale).round() as i16;
    let order = match *stroke {
        Stroke::MoveTo(x, y) => Order::MoveTo(pixel(x), pixel(y)),
        Stroke::Press(button) => Order::Button(button as u8, true),
        Stroke::Release(button) => Order::Button(button as u8, false),
        Stroke::Wheel(notches) => Order::Wheel(notches as i32),
        Stroke::Hold(held) => Order::Hold([held.shift, held.ctrl, held.alt]),
        Stroke::Key(Key::Char(character)) => Order::Type(character),
        Stroke::Key(key) => Order::Key(key.to_string()),
        Stroke::Compose(_) => return None,
    };
    Some(order)
}

fn broken(reason: impl Display) -> Failure {
    let advice = "It needs X11 with the XTEST extension, libXtst, and a US keyboard layout.";
    Failure::new(
        codes::STATE,
        format!("the real input failed: {reason}"),
        advice,
    )
    .of_kind(FailureKind::Setup)
}
