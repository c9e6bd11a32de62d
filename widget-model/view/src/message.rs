//! What the drawn widgets tell the desk. These are intents, which the desk resolves against the model.

use dacapo_model::inputs::{PointerEvent, ViewerPosition};
use dacapo_model::widgets::Placement;
use dacapo_model::{Input, Modifiers, NodeId, Shortcut};
use iced::time::Instant;
use iced::widget::text_editor;
use iced::window;

use crate::spot::Spot;

#[derive(Clone, Debug)]
pub(crate) enum Message {
    /// A click on something that works like a button.
    Press(Spot),
    /// A press in a field of text.
    Focus(Spot),
    /// The pointer has come onto a menu or a menu's item.
    Hover(NodeId),
    /// A right click that asks for this contextual menu.
    OpenContext(NodeId),
    ClosePopups,
    /// A key that no widget of this surface took.
    Key(NodeId, Shortcut),
    Modifiers(Modifiers),
    Typed(Spot, String),
    TextAction(NodeId, text_editor::Action),
    /// An input that needs no resolving.
    Input(NodeId, Input),
    /// With the time when its event reached the window, so that a slow frame splits no double click.
    Rows(Spot, RowsEvent, Option<Instant>),
    Viewer(NodeId, PointerEvent, ViewerPosition),
    /// The left button came up during a drag, after any drop.
    DragEnded,
    /// A replay's gesture is over, and what it typed is about to be delivered.
    GestureEnded,
    Picked(Option<NodeId>),
    /// A click on a surface that a modal one blocks.
    Blocked(NodeId),
    Window(NodeId, window::Event),
}

/// What happens to rows, by their positions as drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RowsEvent {
    Press(usize),
    /// The button came up on the row where it went down, with no drag.
    Release(usize),
    /// A press on a tree item's arrow.
    Toggle(usize),
    RightPress(usize),
    Drag(usize),
    Drop(Option<(usize, Placement)>),
}

impl Message {
    /// The node that it is about, which an earlier message of the same batch may have destroyed.
    pub(crate) fn node(&self) -> Option<NodeId> {
        match self {
            Self::Press(spot) | Self::Focus(spot) | Self::Typed(spot, _) | Self::Rows(spot, ..) => {
                Some(spot.node)
            }
            Self::Hover(node)
            | Self::OpenContext(node)
            | Self::Key(node, _)
            | Self::TextAction(node, _)
            | Self::Input(node, _)
            | Self::Viewer(node, ..)
            | Self::Blocked(node)
            | Self::Window(node, _) => Some(*node),
            Self::Picked(node) => *node,
            Self::ClosePopups | Self::Modifiers(_) | Self::DragEnded | Self::GestureEnded => None,
        }
    }
}
