//! Drag and drop, which is two interactions: `Drag` on the source, then `Drop` on the target.

use super::ItemId;
use crate::{Context, Input, NodeId, Point, Refusal};

pub(super) const DRAG: &str = "Drag";
pub(super) const DROP: &str = "Drop";

/// A place within a list, a tree or a viewer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// A list's row, by its position.
    Row(usize),
    /// A tree's item.
    Item(ItemId),
    /// A point of a viewer's drawing.
    Point(Point),
    /// The empty room below the last row or item.
    End,
}

/// Where on a row or an item something was dropped. The number is the one in records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// On its middle.
    On = 0,
    /// On its upper edge.
    Before = 1,
    /// On its lower edge.
    After = 2,
}

pub(super) const PLACEMENTS: [Placement; 3] = [Placement::On, Placement::Before, Placement::After];

/// The person has dragged something out of this widget, and the drop follows at once.
/// In a viewer, this takes the place of the button's release.
#[derive(Debug)]
#[non_exhaustive]
pub struct Dragged {
    /// Where the drag started.
    pub from: Place,
}

/// The person dropped something on this widget. Nothing has moved: that is for the handler to do.
#[derive(Debug)]
#[non_exhaustive]
pub struct Dropped {
    /// The widget where the drag started, which may be this one.
    pub source: NodeId,
    /// Where in the source it started.
    pub from: Place,
    /// Where in this widget it ended.
    pub to: Place,
    /// On which part of that row or item.
    pub placement: Placement,
}

/// What a widget allows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Dragging {
    pub(super) is_source: bool,
    pub(super) is_target: bool,
}

impl Dragging {
    pub(super) fn start(self, from: Place, context: &mut Context<'_>) -> Result<(), Refusal> {
        if !self.is_source {
            return Err(Refusal::new(
                "a widget that can be dragged from",
                "one that cannot",
            ));
        }
        context.tree.drag = Some((context.node, from));
        context.notify(Dragged { from });
        Ok(())
    }

    pub(super) fn finish(
        self,
        to: Place,
        placement: Placement,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        if !self.is_target {
            return Err(Refusal::new(
                "a widget that takes drops",
                "one that does not",
            ));
        }
        let (source, from) = context
            .tree
            .drag
            .take()
            .ok_or_else(|| Refusal::new("a Drag before this Drop", "none"))?;
        context.notify(Dropped {
            source,
            from,
            to,
            placement,
        });
        Ok(())
    }

    /// A drop on rows: the placement, then a row's address, which `find` reads. With no data, the end.
    pub(super) fn finish_on_rows(
        self,
        input: &Input,
        find: impl FnOnce() -> Result<Place, Refusal>,
        context: &mut Context<'_>,
    ) -> Result<(), Refusal> {
        if input.data().is_empty() {
            return self.finish(Place::End, Placement::On, context);
        }
        self.finish(find()?, input.choice(0, &PLACEMENTS)?, context)
    }
}

/// Gives a widget with the field `dragging` its builder methods, getters and notifications.
macro_rules! drag_and_drop {
    ($widget:ty) => {
        impl $widget {
            /// Lets a person drag from it.
            #[must_use]
            pub fn drag_source(mut self) -> Self {
                self.dragging.is_source = true;
                self
            }

            /// Lets a person drop on it.
            #[must_use]
            pub fn drop_target(mut self) -> Self {
                self.dragging.is_target = true;
                self
            }

            /// Whether a person can drag from it.
            #[doc(hidden)]
            pub fn is_drag_source(&self) -> bool {
                self.dragging.is_source
            }

            /// Whether a person can drop on it.
            #[doc(hidden)]
            pub fn is_drop_target(&self) -> bool {
                self.dragging.is_target
            }
        }

        impl crate::Sends<super::Dragged> for $widget {}
        impl crate::Sends<super::Dropped> for $widget {}
    };
}

pub(super) use drag_and_drop;
