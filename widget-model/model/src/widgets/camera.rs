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
    /// The point of the drawing that is in the middle of the viewer.
    centre: Point,
    half_width: f64,
    half_height: f64,
    pixel: f64,
}

impl Camera {
    pub(super) fn new(framed: Rect, width: f64, height: f64) -> Self {
        Self {
            centre: framed.centre(),
            half_width: width / 2.0,
            half_height: height / 2.0,
            // The larger of the two, so that the whole region fits.
            pixel: (framed.width() / width).max(framed.height() / height),
        }
    }

    /// The length of a logical pixel, in the drawing's units.
    pub fn pixel(self) -> f64 {
        self.pixel
    }

    /// The point of the drawing at a position, which counts from the viewer's upper left corner.
    pub fn point(self, x: f64, y: f64) -> Point {
        // `y` grows downwards on a screen, and upwards in a drawing.
        Point::new(
            self.centre.x + (x - self.half_width) * self.pixel,
            self.centre.y - (y - self.half_height) * self.pixel,
        )
    }

    /// The reverse of [`point`](Self::point).
    pub fn position(self, point: Point) -> (f64, f64) {
        (
            self.half_width + (point.x - self.centre.x) / self.pixel,
            self.half_height - (point.y - self.centre.y) / self.pixel,
        )
    }
}

pub(super) fn can_frame(region: Rect) -> bool {
    let size = region.width().max(region.height());
    let distance_from_origin = region.centre().distance(Point::default());
    (SMALLEST..=LARGEST).contains(&size) && distance_from_origin < LARGEST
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
