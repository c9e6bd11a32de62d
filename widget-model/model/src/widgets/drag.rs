//! Drag and drop, which is two interactions: `Drag` on the source, then `Drop` on the target.

use super::pointer::position_in_words;
use crate::place::{PLACEMENTS, Place, Placement};
use crate::{Context, NodeId, Refusal, Wording};

pub(super) const DRAG: &str = "Drag";
pub(super) const DROP: &str = "Drop";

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

/// Which halves of a drag and drop a widget allows.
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
        context.start_drag(from);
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
        let Some(start) = context.take_drag() else {
            return Err(Refusal::new("a Drag before this Drop", "none"));
        };
        context.notify(Dropped {
            source: start.source,
            from: start.from,
            to,
            placement,
        });
        Ok(())
    }
}

/// Words either half, in whichever widget: the data tell a row from a point of a drawing.
pub(super) fn sentence(wording: &Wording<'_>) -> Option<String> {
    let is_drop = wording.is(DROP);
    if !is_drop && !wording.is(DRAG) {
        return None;
    }
    let verb = wording.short_event();
    let widget = wording.subject();
    if !wording.has_data() {
        return Some(format!("{verb} at the end of {widget}"));
    }
    let place = match wording.texts() {
        None => format!("at {}", position_in_words(wording)),
        Some(row) if is_drop => format!("{} {row}", preposition(wording)),
        Some(row) => row,
    };
    Some(format!("{verb} {place} in {widget}"))
}

fn preposition(wording: &Wording<'_>) -> &'static str {
    match PLACEMENTS.get(wording.rounded(0) as usize) {
        Some(Placement::On) | None => "on",
        Some(Placement::Before) => "before",
        Some(Placement::After) => "after",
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

        impl crate::Sends<super::drag::Dragged> for $widget {}
        impl crate::Sends<super::drag::Dropped> for $widget {}
    };
}

pub(super) use drag_and_drop;
