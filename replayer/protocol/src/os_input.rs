//! What an application tells the helper that works the real mouse and keyboard.
//!
//! Each order is one line of JSON on the helper's standard input.

use serde::{Deserialize, Serialize};

/// The helper's program.
pub const HELPER: &str = "dacapo-os-input";

/// One thing for the helper to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    /// Raise and focus this X window. Positions count from its corner.
    Window(u32),
    /// Move the pointer, in the screen's pixels.
    MoveTo(i16, i16),
    /// Press (`true`) or release the button 1, 2 or 3.
    Button(u8, bool),
    /// Turn the wheel by so many notches.
    Wheel(i32),
    /// Hold Shift, Ctrl and Alt, or let them go.
    Hold([bool; 3]),
    /// Type a character of a US keyboard.
    Type(char),
    /// Press and release the key with this name, such as `Enter`, `F2` or `Pause`.
    Key(String),
}

impl Order {
    /// The line that is sent.
    pub fn to_line(&self) -> String {
        serde_json::json!(self).to_string() + "\n"
    }

    /// The reverse of [`to_line`](Self::to_line).
    pub fn from_line(line: &str) -> serde_json::Result<Self> {
        serde_json::from_str(line)
    }
}
