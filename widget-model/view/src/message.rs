//! What iced's elements publish. A message is an intent ("this was pressed"), not yet an input: the
//! element that sent it may be stale, so it is resolved against the model when it is handled.

use std::path::PathBuf;

use dacapo_model::widgets::Placement;
use dacapo_model::widgets::viewer::{PointerEvent, ViewerPosition};
use dacapo_model::{Input, Modifiers, NodeId, Slot};
use iced::time::Instant;
use iced::widget::text_editor;
use iced::window;

use crate::accessibility::request::Request;
use crate::editing::{EditCommand, EditMenu};
use crate::hit_target::HitTarget;
use crate::key_press::KeyPress;
use crate::primitives::popup::Anchor;

pub(crate) type Element<'a> = iced::Element<'a, Message>;

#[derive(Clone, Debug)]
pub(crate) enum Message {
    /// A click on something that works like a button.
    Press(HitTarget),
    /// A press in a field of text.
    Focus(HitTarget),
    /// The pointer has come onto a menu or a menu's item.
    Hover(NodeId),
    /// A right click that asks for this contextual menu.
    OpenContextMenu(NodeId),
    /// A field asks for its own menu.
    OpenEditMenu(HitTarget, EditMenu, Anchor),
    /// The pointer has come onto the entry at this position in a field's menu.
    HoverEditCommand(usize),
    /// A click on an entry of this field's menu.
    Edit(HitTarget, EditCommand),
    /// A press outside all open popups.
    ClosePopups,
    /// A key that no element of this surface took.
    Key(NodeId, KeyPress),
    /// The modifier keys that are held have changed.
    Modifiers(Modifiers),
    /// A one-line field has come to hold this text.
    Typed(HitTarget, String),
    /// An edit, or a move of the caret, in a field of several lines.
    TextAction(NodeId, text_editor::Action),
    /// An input that needs no resolving.
    Input(NodeId, Input),
    /// With the time when its event reached the window, so that a slow frame splits no double
    /// click.
    Rows(HitTarget, RowsEvent, Option<Instant>),
    /// The pointer, on a drawing.
    Pointer(NodeId, PointerEvent, ViewerPosition),
    /// The left button came up during a drag, after any drop.
    DragEnded,
    /// A replay's gesture is over, and what it typed is about to be delivered.
    GestureEnded,
    /// The node that was picked, or `None` for Escape.
    Picked(Option<NodeId>),
    /// A splitter's handle was let go, where its first pane has this share.
    SplitterMoved(Slot, f32),
    /// The system's dialog that stood in for this surface gave a path, or `None` for Cancel.
    SystemAnswer(NodeId, Option<PathBuf>),
    /// An action of a screen reader's, in this surface.
    Assist(NodeId, Request),
    /// A screen reader wants the tree, which the next layout gives it.
    ScreenReaderArrived,
    /// A key waits for the window that takes another's place, whose next frame gives it.
    KeyRelayed,
    /// Input waits in this surface for the view that follows the messages before this one.
    Backlog(NodeId),
    /// A click on a surface that a modal one blocks.
    Blocked(NodeId),
    /// Something happened to this surface's window.
    Window(NodeId, window::Event),
}

/// What happens to rows, by their positions as drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RowsEvent {
    Press(usize),
    /// The button came up after a press on this row, with no drag.
    Release(usize),
    /// A press on the arrow that opens or closes a branch.
    Toggle(usize),
    RightPress(usize),
    Drag(usize),
    /// `None` is the room below the last row.
    Drop(Option<(usize, Placement)>),
    /// What only a table has.
    Columns(ColumnsEvent),
}

/// What happens to a table's columns, by their positions from the left.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ColumnsEvent {
    /// It takes the place of [`RowsEvent::Press`].
    PressCell {
        position: usize,
        column: usize,
    },
    ClickHeading(usize),
    /// A column's edge was dragged, to give it this width.
    Resize(usize, u32),
}

impl Message {
    /// The node that it is about, which an earlier message of the same batch may have destroyed.
    pub(crate) fn node(&self) -> Option<NodeId> {
        match self {
            Self::Press(target)
            | Self::Focus(target)
            | Self::OpenEditMenu(target, ..)
            | Self::Edit(target, _)
            | Self::Typed(target, _)
            | Self::Rows(target, ..) => Some(target.node),
            Self::Hover(node)
            | Self::OpenContextMenu(node)
            | Self::Key(node, _)
            | Self::TextAction(node, _)
            | Self::Input(node, _)
            | Self::Pointer(node, ..)
            | Self::SystemAnswer(node, _)
            | Self::Backlog(node)
            | Self::Blocked(node)
            | Self::Window(node, _) => Some(*node),
            Self::Picked(node) => *node,
            Self::Assist(surface, _) => Some(*surface),
            Self::ClosePopups
            | Self::SplitterMoved(..)
            | Self::HoverEditCommand(_)
            | Self::Modifiers(_)
            | Self::DragEnded
            | Self::KeyRelayed
            | Self::ScreenReaderArrived
            | Self::GestureEnded => None,
        }
    }
}
