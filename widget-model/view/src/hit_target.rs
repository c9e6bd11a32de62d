//! The things on screen that can be pointed at or focused.

use dacapo_model::widgets::{Answer, DialogButton};
use dacapo_model::{NodeId, Slot};
use jiff::civil::Date;

use crate::editing::EditCommand;

/// A node's view, or a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HitTarget {
    pub(crate) node: NodeId,
    pub(crate) part: Part,
}

/// A piece of a widget that is no node of its own. What a press on it does is up to the widget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Whole,
    /// One of the standard buttons along the bottom of a window.
    Button(DialogButton),
    /// A button that answers a question.
    Answer(Answer),
    /// A split layout within the node, with both its panes.
    Splitter(Slot),
    /// The tab of a page.
    Tab,
    /// The arrow that raises a number.
    Increase,
    /// The arrow that lowers a number.
    Decrease,
    /// Rows, in a widget that has more than rows.
    Rows,
    /// A text field, in a widget that has more than the field.
    Field,
    /// The button that opens a calendar.
    Calendar,
    /// A button that turns a calendar by so many months.
    Months(i8),
    /// A day in a calendar.
    Day(Date),
    /// An entry of the menu of a text field.
    EditCommand(EditCommand),
    /// The button that leads to the parent folder.
    ParentFolder,
    /// A shortcut to a folder, by its position among them.
    Place(usize),
    /// A link in a text, by a hash of its key.
    Link(u64),
}

impl Part {
    pub(crate) fn of(self, node: NodeId) -> HitTarget {
        HitTarget { node, part: self }
    }
}

impl From<NodeId> for HitTarget {
    fn from(node: NodeId) -> Self {
        Part::Whole.of(node)
    }
}
