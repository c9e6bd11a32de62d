//! The things on screen that can be pointed at or focused.

use dacapo_model::NodeId;
use dacapo_model::widgets::{Answer, DialogButton};

/// A node's view, or a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    pub(crate) node: NodeId,
    pub(crate) part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Whole,
    /// A dialog's or a file chooser's button.
    Button(DialogButton),
    /// A message box's button.
    Answer(Answer),
    /// The tab of a page.
    Tab,
    /// A spinner's arrows.
    Increase,
    Decrease,
    /// The rows of an open combo or of a file chooser.
    Rows,
    /// The text field of a spinner or of a file chooser.
    Field,
    /// A file chooser's way to the parent folder.
    Up,
    /// One of a file chooser's places.
    Place(usize),
}

impl Part {
    pub(crate) fn of(self, node: NodeId) -> Spot {
        Spot { node, part: self }
    }
}

impl From<NodeId> for Spot {
    fn from(node: NodeId) -> Self {
        Part::Whole.of(node)
    }
}
