//! Where an open menu or drop-down list goes in its window.

use iced::advanced::layout::Limits;
use iced::{Point, Rectangle, Size};

use crate::hit_target::HitTarget;

const GAP_BESIDE: f32 = 3.0;
const GAP_BELOW: f32 = 2.0;
/// A submenu starts this much above its entry, so that its first line is level with it.
const RISE_BESIDE: f32 = 5.0;

/// What a popup is placed next to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Below(HitTarget),
    /// Below, and just as wide.
    DropDown(HitTarget),
    Beside(HitTarget),
    /// Where the right button last went down.
    Pointer,
}

impl Anchor {
    pub(crate) fn target(self) -> Option<HitTarget> {
        match self {
            Self::Below(target) | Self::DropDown(target) | Self::Beside(target) => Some(target),
            Self::Pointer => None,
        }
    }

    /// The room for a popup whose anchor has these bounds.
    pub(crate) fn limits(self, anchor: Rectangle, window: Size) -> Limits {
        let width = match self {
            Self::DropDown(_) => anchor.width.min(window.width),
            _ => window.width,
        };
        Limits::new(Size::ZERO, Size::new(width, window.height))
    }

    /// On the usual side if it fits there, else on the other, and always within the window.
    pub(crate) fn place(self, anchor: Rectangle, popup: Size, window: Size) -> Point {
        let corner = if let Self::Beside(_) = self {
            let right = anchor.x + anchor.width + GAP_BESIDE;
            let left = anchor.x - GAP_BESIDE;
            let x = start_on_either_side(right, left, popup.width, window.width);
            Point::new(x, anchor.y - RISE_BESIDE)
        } else {
            let below = anchor.y + anchor.height + GAP_BELOW;
            let above = anchor.y - GAP_BELOW;
            let y = start_on_either_side(below, above, popup.height, window.height);
            Point::new(anchor.x, y)
        };
        Point::new(
            corner.x.min(window.width - popup.width).max(0.0).round(),
            corner.y.min(window.height - popup.height).max(0.0).round(),
        )
    }
}

/// Where a length starts: at `after`, unless it fits only if it ends at `before`.
fn start_on_either_side(after: f32, before: f32, length: f32, room: f32) -> f32 {
    let overflows_after = after + length > room;
    let fits_before = before >= length;
    if overflows_after && fits_before {
        before - length
    } else {
        after
    }
}
