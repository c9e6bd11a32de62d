//! What stands behind the windows: a live application, a capture or a replay.

use std::any::Any;
use std::path::PathBuf;
use std::time::Duration;

use dacapo_model::{Application, Content, Input, NodeId, Point};

/// What became of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reception {
    /// The application has had it, or has no use for it.
    Delivered,
    /// It was not delivered, for this reason, which the person should see.
    Refused(String),
    /// It was noted and not delivered. The view goes on as if it had been.
    Held,
}

/// What the mouse and the keyboard do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attention {
    /// They work the application.
    Input,
    /// Nothing.
    None,
    /// The pointer highlights nodes, and a click picks one.
    Picking,
    /// A replay works them. The Pause key ends each gesture, and time stands still within one.
    Rehearsal,
}

impl Attention {
    pub(crate) fn is_input(self) -> bool {
        matches!(self, Self::Input | Self::Rehearsal)
    }
}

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

/// An application, and the taker of its input.
pub trait Recipient {
    /// The application to draw.
    fn app(&self) -> &dyn Application;

    /// Takes what a person did.
    fn input(&mut self, target: NodeId, input: Input) -> Reception;

    /// What the mouse and the keyboard do at present.
    fn attention(&self) -> Attention {
        Attention::Input
    }

    /// Takes the node that was picked, or `None` if the person pressed Escape.
    fn pick(&mut self, _node: Option<NodeId>) {}

    /// The only folders that a file chooser should offer, with their captions. Empty when any will do.
    fn places(&self, _content: Content) -> Vec<(String, PathBuf)> {
        Vec::new()
    }

    /// Points of viewers to mark with a red cross.
    fn marks(&self) -> &[(NodeId, Point)] {
        &[]
    }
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

/// A recipient that also acts by itself, as time passes.
pub trait Driver: Recipient + Any {
    /// When to call [`tick`](Self::tick).
    fn next(&self) -> Next;

    /// Does what is due.
    fn tick(&mut self);

    /// Learns of a surface's window, when it opens or changes size.
    fn placed(&mut self, _surface: NodeId, _window: Placed) {}

    /// Under [`Attention::Rehearsal`], learns that all of a gesture has arrived.
    fn gesture_ended(&mut self) {}

    /// A second application, shown beside the first and never blocked by it: the capture bar.
    fn bar(&self) -> Option<&dyn Recipient> {
        None
    }

    /// The same, to give input to. A [`tick`](Self::tick) follows each.
    fn bar_mut(&mut self) -> Option<&mut dyn Recipient> {
        None
    }
}
