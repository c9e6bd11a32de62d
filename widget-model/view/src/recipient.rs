//! What stands behind the windows: a live application, a capture or a replay.

use std::path::PathBuf;

use dacapo_model::{Application, Content, Input, NodeId, Point};

/// What became of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputResult {
    /// The application has had it, or has no use for it.
    Delivered,
    /// It was not delivered, for this reason, which the person should see.
    Refused(String),
    /// It was noted and not delivered. The view goes on as if it had been.
    Held,
}

/// What the mouse and the keyboard do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interactivity {
    /// They work the application.
    Input,
    /// Nothing.
    None,
    /// The pointer highlights nodes, and a click picks one.
    Picking,
    /// A replay works them. The Pause key ends each gesture, and time stands still within one.
    Rehearsal,
}

impl Interactivity {
    /// Whether the mouse and the keyboard reach the application's widgets.
    pub(crate) fn is_input(self) -> bool {
        matches!(self, Self::Input | Self::Rehearsal)
    }
}

/// An application, and the taker of its input.
pub trait Recipient {
    /// The application to draw.
    fn app(&self) -> &dyn Application;

    /// Takes what a person did.
    fn input(&mut self, target: NodeId, input: Input) -> InputResult;

    /// What the mouse and the keyboard do at present.
    fn interactivity(&self) -> Interactivity {
        Interactivity::Input
    }

    /// Takes the node that was picked, or `None` if the person pressed Escape.
    fn pick(&mut self, _node: Option<NodeId>) {}

    /// The only folders that a file chooser should offer, with their captions. Empty when any
    /// will do.
    fn places(&self, _content: Content) -> Vec<(String, PathBuf)> {
        Vec::new()
    }

    /// Points of viewers to mark with a red cross.
    fn marks(&self) -> &[(NodeId, Point)] {
        &[]
    }
}

/// A recipient that notes inputs, and delivers none.
pub(crate) struct InputCollector<'a> {
    app: &'a dyn Application,
    pub(crate) inputs: Vec<(NodeId, Input)>,
}

impl<'a> InputCollector<'a> {
    pub(crate) fn new(app: &'a dyn Application) -> Self {
        Self {
            app,
            inputs: Vec::new(),
        }
    }
}

impl Recipient for InputCollector<'_> {
    fn app(&self) -> &dyn Application {
        self.app
    }

    fn input(&mut self, target: NodeId, input: Input) -> InputResult {
        self.inputs.push((target, input));
        InputResult::Held
    }
}
