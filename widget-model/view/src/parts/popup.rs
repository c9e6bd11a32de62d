//! Where an open menu or combo goes in its window.

use iced::advanced::layout::Limits;
use iced::{Point, Rectangle, Size};

use crate::Element;
use crate::spot::Spot;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Below(Spot),
    /// Below, and just as wide.
    Under(Spot),
    Beside(Spot),
    /// Where the right button last went down.
    Pointer,
}

pub(crate) struct Popup<'a> {
    pub(crate) anchor: Anchor,
    pub(crate) content: Element<'a>,
}

impl Anchor {
    pub(crate) fn spot(self) -> Option<Spot> {
        match self {
            Self::Below(spot) | Self::Under(spot) | Self::Beside(spot) => Some(spot),
            Self::Pointer => None,
        }
    }

    pub(crate) fn limits(self, at: Rectangle, window: Size) -> Limits {
        let width = if matches!(self, Self::Under(_)) {
            at.width.min(window.width)
        } else {
            window.width
        };
        Limits::new(Size::ZERO, Size::new(width, window.height))
    }

    /// On the usual side if it fits there, else on the other, and always within the window.
    pub(crate) fn place(self, at: Rectangle, popup: Size, window: Size) -> Point {
        let either = |after: f32, before: f32, length: f32, room: f32| {
            if after + length > room && before >= length {
                before - length
            } else {
                after
            }
        };
        let (x, y) = match self {
            Self::Beside(_) => (
                either(at.x + at.width + 3.0, at.x - 3.0, popup.width, window.width),
                at.y - 5.0,
            ),
            _ => (
                at.x,
                either(
                    at.y + at.height + 2.0,
                    at.y - 2.0,
                    popup.height,
                    window.height,
                ),
            ),
        };
        Point::new(
            x.min(window.width - popup.width).max(0.0).round(),
            y.min(window.height - popup.height).max(0.0).round(),
        )
    }
}
