//! Rows, columns and their kin. They have no names, so rearranging them breaks no record.

use crate::{Handle, NodeId};

const DEFAULT_SPACING: f32 = 8.0;

slotmap::new_key_type! {
    pub(crate) struct SlotKey;
}

/// A [`Layout`] that is part of a window. Nodes added to it are children of the node that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(pub(crate) SlotKey);

/// Where to add something: a node, or a layout within one.
#[derive(Clone, Copy, Debug)]
pub struct Parent(pub(crate) Item);

impl<W> From<Handle<W>> for Parent {
    fn from(handle: Handle<W>) -> Self {
        handle.id().into()
    }
}

impl From<NodeId> for Parent {
    fn from(node: NodeId) -> Self {
        Self(Item::Node(node))
    }
}

impl From<Slot> for Parent {
    fn from(slot: Slot) -> Self {
        Self(Item::Slot(slot))
    }
}

/// One of the things that a node or a layout holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs)]
pub enum Item {
    Node(NodeId),
    Slot(Slot),
}

/// A width or a height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Extent {
    /// What suits the widget: a list fills, and a button fits its caption.
    #[default]
    Natural,
    /// An equal share of the room that is left.
    Fill,
    /// So many logical pixels.
    Fixed(f32),
}

/// How a layout places what it holds. See the constructors of [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum Arrangement {
    Row,
    Column,
    Grid { columns: usize },
    SplitAcross { share: f32 },
    SplitDown { share: f32 },
    Scroll,
    Stack,
    Spacer,
    Separator,
}

/// A way to place widgets, for [`Ui::layout`](crate::Ui::layout).
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    #[doc(hidden)]
    pub arrangement: Arrangement,
    #[doc(hidden)]
    pub size: (Extent, Extent),
    #[doc(hidden)]
    pub padding: f32,
    #[doc(hidden)]
    pub spacing: f32,
}

impl Layout {
    fn new(arrangement: Arrangement) -> Self {
        Self {
            arrangement,
            size: (Extent::Natural, Extent::Natural),
            padding: 0.0,
            spacing: DEFAULT_SPACING,
        }
    }

    /// From left to right.
    pub fn row() -> Self {
        Self::new(Arrangement::Row)
    }

    /// From top to bottom, as windows, dialogs, frames and pages place their own children.
    pub fn column() -> Self {
        Self::new(Arrangement::Column)
    }

    /// Rows of so many cells, with the columns aligned.
    pub fn grid(columns: usize) -> Self {
        Self::new(Arrangement::Grid {
            columns: columns.max(1),
        })
    }

    /// The first item on the left, with this share of the width, then a handle to drag, then the
    /// rest.
    pub fn split_across(share: f32) -> Self {
        Self::new(Arrangement::SplitAcross { share })
    }

    /// The first item on top, with this share of the height, then a handle to drag, then the rest.
    pub fn split_down(share: f32) -> Self {
        Self::new(Arrangement::SplitDown { share })
    }

    /// A column that scrolls when it is too tall.
    pub fn scroll() -> Self {
        Self::new(Arrangement::Scroll)
    }

    /// Each item over the one before, in the room that the first takes.
    pub fn stack() -> Self {
        Self::new(Arrangement::Stack)
    }

    /// Empty room, which pushes its neighbours apart.
    pub fn spacer() -> Self {
        Self::new(Arrangement::Spacer)
    }

    /// A thin line between neighbours, also in menus and toolbars.
    pub fn separator() -> Self {
        Self::new(Arrangement::Separator)
    }

    /// Sets the width and the height.
    #[must_use]
    pub fn size(self, width: Extent, height: Extent) -> Self {
        Self {
            size: (width, height),
            ..self
        }
    }

    /// Sets the room around the contents, which is 0 by default.
    #[must_use]
    pub fn padding(self, padding: f32) -> Self {
        Self { padding, ..self }
    }

    /// Sets the room between neighbours, which is 8 by default.
    #[must_use]
    pub fn spacing(self, spacing: f32) -> Self {
        Self { spacing, ..self }
    }
}
