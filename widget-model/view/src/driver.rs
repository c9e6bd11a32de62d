//! What real windows need beyond a [`Recipient`]: to be told when to wake it, and when to close.

use std::any::Any;
use std::pin::Pin;
use std::time::Duration;

use dacapo_model::NodeId;

use crate::recipient::Recipient;

/// A surface's real window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    /// The windowing system's number for it.
    pub system_id: u64,
    /// Its width and height, in logical pixels.
    pub size: (f32, f32),
    /// How many of the screen's pixels make a logical one.
    pub scale: f32,
}

/// When a [`Driver`] wants its next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// After this long.
    After(Duration),
    /// Not until there is input.
    Idle,
    /// Never: the windows should close.
    Exit,
}

/// Ends when another thread has something for a [`Driver`].
pub type Wakeup = Pin<Box<dyn Future<Output = ()> + Send>>;

/// A recipient that also acts by itself, as time passes.
pub trait Driver: Recipient + Any {
    /// When to call [`tick`](Self::tick).
    fn next(&self) -> Next;

    /// What asks for a tick sooner. A new one is asked for each time that it has ended.
    fn wakeup(&self) -> Option<Wakeup> {
        None
    }

    /// Does what is due.
    fn tick(&mut self);

    /// Learns of a surface's window, when it opens or changes size.
    fn placed(&mut self, _surface: NodeId, _window: Placed) {}

    /// Under [`Rehearsal`](crate::Interactivity::Rehearsal), learns that all of a gesture has
    /// arrived.
    fn gesture_ended(&mut self) {}

    /// A second application, shown beside the first and never blocked by it: the capture bar.
    fn bar(&self) -> Option<&dyn Recipient> {
        None
    }

    /// The same, to give input to. A [`tick`](Self::tick) follows each.
    fn bar_mut(&mut self) -> Option<&mut dyn Recipient> {
        None
    }

    /// Learns that a window of the bar has taken the keyboard's focus.
    fn bar_focused(&mut self) {}
}
