//! Gestures made by the real mouse and keyboard, through the helper program.

use std::collections::HashMap;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use dacapo_model::{Application, Input, Key, NodeId};
use dacapo_protocol::os_input::{HELPER, Order};
use dacapo_protocol::{Failure, codes};
use dacapo_view::{Gesture, Placed, Stroke};

use crate::route::missed;

const LONGEST_GESTURE: Duration = Duration::from_secs(60);

pub(crate) struct OsInput {
    helper: Child,
    pub(crate) windows: HashMap<NodeId, Placed>,
    sent: Option<(Gesture, Instant)>,
    /// What the windows have given since the gesture was sent.
    pub(crate) heard: Vec<(NodeId, Input)>,
    pub(crate) has_arrived: bool,
}

impl OsInput {
    pub(crate) fn start() -> Result<Self, Failure> {
        let helper = Command::new(HELPER)
            .stdin(Stdio::piped())
            .spawn()
            .map_err(|error| {
                let advice = format!(
                    "Build it with `cargo build --release -p {HELPER}`, and put it beside mkodt."
                );
                Failure::new(
                    codes::RECORD,
                    format!("cannot start {HELPER}: {error}"),
                    advice,
                )
            })?;
        Ok(Self {
            helper,
            windows: HashMap::new(),
            sent: None,
            heard: Vec::new(),
            has_arrived: false,
        })
    }

    pub(crate) fn can_play(stroke: &Stroke) -> bool {
        match stroke {
            Stroke::Compose(_) => false,
            Stroke::Key(Key::Char(character)) => character.is_ascii_graphic(),
            Stroke::Wheel(notches) => notches.fract() == 0.0,
            _ => true,
        }
    }

    pub(crate) fn send(&mut self, gesture: Gesture) -> Result<(), Failure> {
        let window = self
            .windows
            .get(&gesture.surface())
            .ok_or_else(|| broken("the target has no window"))?;
        let pixel = |logical: f32| (logical * window.scale).round() as i16;
        let orders = gesture.strokes().iter().filter_map(|stroke| match *stroke {
            Stroke::MoveTo(x, y) => Some(Order::MoveTo(pixel(x), pixel(y))),
            Stroke::Press(button) => Some(Order::Button(button as u8, true)),
            Stroke::Release(button) => Some(Order::Button(button as u8, false)),
            Stroke::Wheel(notches) => Some(Order::Wheel(notches as i32)),
            Stroke::Hold(held) => Some(Order::Hold([held.shift, held.ctrl, held.alt])),
            Stroke::Key(Key::Char(character)) => Some(Order::Type(character)),
            Stroke::Key(key) => Some(Order::Key(key.to_string())),
            Stroke::Compose(_) => None,
        });
        // The window hands on events in order, so when Pause has arrived, all before it has.
        let orders = [Order::Window(window.system_id as u32)]
            .into_iter()
            .chain(orders)
            .chain([Order::Key("Pause".into())]);
        let lines: String = orders.map(|order| order.to_line()).collect();
        self.helper
            .stdin
            .iter_mut()
            .try_for_each(|pipe| pipe.write_all(lines.as_bytes()))
            .map_err(broken)?;
        (self.sent, self.has_arrived) = (Some((gesture, Instant::now())), false);
        self.heard.clear();
        Ok(())
    }

    /// Whether the gesture has arrived, and has given the right input.
    pub(crate) fn poll(&mut self, app: &dyn Application) -> Result<bool, Failure> {
        match &self.sent {
            // A drag is judged at its drop.
            Some((gesture, _)) if self.has_arrived && gesture.is_drag(app) => Ok(true),
            Some((gesture, _)) if self.has_arrived => gesture
                .judge(app, &self.heard)
                .map(|()| true)
                .map_err(missed),
            Some((_, since)) if since.elapsed() > LONGEST_GESTURE => Err(broken(
                "its events did not reach the window within a minute",
            )),
            _ => self
                .helper
                .try_wait()
                .map_err(broken)?
                .map_or(Ok(false), |status| {
                    Err(broken(format!("{HELPER} ended with {status}")))
                }),
        }
    }
}

impl Drop for OsInput {
    /// Waiting closes the helper's input, at which it lets go of every key and button.
    fn drop(&mut self) {
        let _ = self.helper.wait();
    }
}

fn broken(reason: impl std::fmt::Display) -> Failure {
    let advice = "It needs X11 with the XTEST extension and a US keyboard layout. The test's traces have the helper's own words.";
    Failure::new(
        codes::STATE,
        format!("the real input failed: {reason}"),
        advice,
    )
}
