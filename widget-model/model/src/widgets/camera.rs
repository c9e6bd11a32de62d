//! From a viewer's pixels to its drawing.

use crate::{Point, Rect};

/// Past these sizes of the framed region, coordinates lose their precision.
const SMALLEST: f64 = 1e-6;
const LARGEST: f64 = 1e12;

/// How a drawing lies in a viewer of some size: the framed region is centred, and as large as fits.
///
/// The model keeps the region and never the size, so the same camera serves any window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    centre: Point,
    middle: (f64, f64),
    pixel: f64,
}

impl Camera {
    pub(super) fn new(framed: Rect, width: f64, height: f64) -> Self {
        let pixel = (framed.width() / width).max(framed.height() / height);
        Self {
            centre: framed.centre(),
            middle: (width / 2.0, height / 2.0),
            pixel,
        }
    }

    /// The length of a logical pixel, in the drawing's units.
    pub fn pixel(self) -> f64 {
        self.pixel
    }

    /// The point of the drawing at a position, which counts from the viewer's upper left corner.
    pub fn point(self, x: f64, y: f64) -> Point {
        Point::new(
            self.centre.x + (x - self.middle.0) * self.pixel,
            self.centre.y - (y - self.middle.1) * self.pixel,
        )
    }

    /// The reverse of [`point`](Self::point).
    pub fn position(self, point: Point) -> (f64, f64) {
        (
            self.middle.0 + (point.x - self.centre.x) / self.pixel,
            self.middle.1 - (point.y - self.centre.y) / self.pixel,
        )
    }
}

pub(super) fn can_frame(region: Rect) -> bool {
    (SMALLEST..=LARGEST).contains(&region.width().max(region.height()))
        && region.centre().distance(Point::default()) < LARGEST
}

/// The region after a zoom that keeps `fixed` in its place.
pub(super) fn zoomed(region: Rect, fixed: Point, factor: f64) -> Rect {
    let moved = |p: Point| {
        Point::new(
            fixed.x + (p.x - fixed.x) / factor,
            fixed.y + (p.y - fixed.y) / factor,
        )
    };
    Rect::new(moved(region.min), moved(region.max))
}

/// The region after the point `held` has been dragged to where `reached` was.
pub(super) fn panned(region: Rect, held: Point, reached: Point) -> Rect {
    let moved = |p: Point| Point::new(p.x + held.x - reached.x, p.y + held.y - reached.y);
    Rect::new(moved(region.min), moved(region.max))
}
