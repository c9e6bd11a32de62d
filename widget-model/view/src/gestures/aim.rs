//! From a place in a widget to a pixel of its window.

use dacapo_model::Node;
use iced::{Point, Rectangle, Size, Vector};

use crate::primitives::locate::Located;

/// How far iced scrolls an area for one notch of the wheel.
const PIXELS_PER_NOTCH: f32 = 60.0;
/// How far within a scroll area's right edge the wheel is turned.
const SCROLL_INSET: f32 = 10.0;
/// Far enough from an edge to be clearly on one side of it.
const EDGE_CLEARANCE: f32 = 2.0;

/// A place in a widget, whose pixel is known only once the widget is laid out.
pub(crate) trait AimPoint: Send + Sync {
    /// The error says what was found instead, as a phrase that starts with "that".
    fn aim(&self, target: AimTarget<'_>) -> Result<Aimed, String>;
}

/// What is aimed at, as it is laid out.
#[derive(Clone, Copy)]
pub(crate) struct AimTarget<'a> {
    pub(crate) node: &'a Node,
    pub(crate) located: Located,
    pub(crate) window: Size,
}

pub(crate) enum Aimed {
    At(Point),
    /// It is out of view until the wheel turns so far, with the pointer there.
    Scroll {
        over: Point,
        notches: f32,
    },
    /// It is far out of view until a scroll bar's thumb is dragged so.
    DragThumb {
        from: Point,
        to: Point,
    },
}

impl AimTarget<'_> {
    pub(crate) fn bounds(self) -> Rectangle {
        self.located.bounds
    }

    /// The pixel at an offset from the upper left corner. It must be in the window, unless
    /// scrolling can bring it there.
    pub(crate) fn at_offset(self, x: f32, y: f32) -> Result<Aimed, String> {
        let point = nearest_pixel(self.bounds().position() + Vector::new(x, y));
        let is_in_window = Rectangle::with_size(self.window).contains(point);
        if !is_in_window && !self.located.is_in_scroll_area {
            return Err(format!(
                "that it is at ({}, {}), outside its window of {} by {}",
                point.x, point.y, self.window.width, self.window.height
            ));
        }
        Ok(Aimed::At(point))
    }

    /// Aims at a place, whether or not a scroll area hides it.
    pub(super) fn aim(self, place: &dyn AimPoint) -> Result<Aimed, String> {
        let bounds = self.bounds();
        if bounds.width < 1.0 || bounds.height < 1.0 {
            return Err(format!(
                "that its size is {} by {} pixels",
                bounds.width.round(),
                bounds.height.round()
            ));
        }
        place.aim(self)
    }
}

impl Aimed {
    /// Brings a point to the middle of the scroll area that hides it.
    pub(super) fn scroll_into_view(area: Rectangle, point: Point) -> Self {
        // At the edge, no list within the area takes the wheel for itself.
        let edge = Point::new(area.x + area.width - SCROLL_INSET, area.center_y());
        let distance = area.center_y() - point.y;
        Self::scroll(edge, distance / PIXELS_PER_NOTCH)
    }

    /// Where the pointer goes first.
    pub(super) fn first_pixel(&self) -> Point {
        match *self {
            Self::At(pixel)
            | Self::Scroll { over: pixel, .. }
            | Self::DragThumb { from: pixel, .. } => pixel,
        }
    }

    /// In whole notches, as a real wheel turns, unless one would go too far.
    pub(crate) fn scroll(over: Point, notches: f32) -> Self {
        let notches = if notches.abs() < 0.5 {
            notches
        } else {
            notches.round()
        };
        Self::Scroll {
            over: nearest_pixel(over),
            notches,
        }
    }
}

/// A real pointer goes only to whole pixels.
pub(crate) fn nearest_pixel(point: Point) -> Point {
    Point::new(point.x.round(), point.y.round())
}

/// Fractions of the width and the height.
pub(crate) struct Fraction {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

pub(crate) const MIDDLE: Fraction = Fraction { x: 0.5, y: 0.5 };

impl AimPoint for Fraction {
    fn aim(&self, target: AimTarget<'_>) -> Result<Aimed, String> {
        let Rectangle { width, height, .. } = target.bounds();
        // The far edges themselves are outside.
        let x = (self.x * width).min(width - 1.0);
        let y = (self.y * height).min(height - 1.0);
        target.at_offset(x, y)
    }
}

/// Just inside the lower right corner, where a container shows none of its children.
pub(crate) struct Corner;

impl AimPoint for Corner {
    fn aim(&self, target: AimTarget<'_>) -> Result<Aimed, String> {
        let Rectangle { width, height, .. } = target.bounds();
        target.at_offset(width - EDGE_CLEARANCE, height - EDGE_CLEARANCE)
    }
}

/// Just above the upper edge. It is for a drag, which may leave the window.
pub(crate) struct Above;

impl AimPoint for Above {
    fn aim(&self, target: AimTarget<'_>) -> Result<Aimed, String> {
        let bounds = target.bounds();
        let point = Point::new(bounds.center_x(), bounds.y - EDGE_CLEARANCE);
        Ok(Aimed::At(nearest_pixel(point)))
    }
}
