//! Places in a drawing.

use std::fmt;

/// A place in a drawing, in the drawing's own units. `y` grows upwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Upwards.
    pub y: f64,
}

impl Point {
    /// The point at these coordinates.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// How far away another point is.
    pub fn distance(self, other: Self) -> f64 {
        let dx = self.x - other.x;
        let dy = self.y - other.y;
        // Unlike `hypot`, a square root gives the same bits on every system.
        (dx * dx + dy * dy).sqrt()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", rounded(self.x), rounded(self.y))
    }
}

/// To six decimals, which hides rounding noise, and without a negative zero.
pub(crate) fn rounded(number: f64) -> f64 {
    const SCALE: f64 = 1e6;
    // Adding zero turns a negative zero into a plain one.
    let rounded = (number * SCALE).round() / SCALE + 0.0;
    // Scaling a huge number overflows, and it has no decimals to lose.
    if rounded.is_finite() { rounded } else { number }
}

/// An upright rectangle of a drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The lower left corner.
    pub min: Point,
    /// The upper right corner.
    pub max: Point,
}

impl Rect {
    /// The rectangle with these opposite corners, in any order.
    pub fn new(a: Point, b: Point) -> Self {
        Self {
            min: Point::new(a.x.min(b.x), a.y.min(b.y)),
            max: Point::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// From left to right.
    pub fn width(self) -> f64 {
        self.max.x - self.min.x
    }

    /// From bottom to top.
    pub fn height(self) -> f64 {
        self.max.y - self.min.y
    }

    /// The middle.
    pub fn centre(self) -> Point {
        Point::new(
            self.min.x.midpoint(self.max.x),
            self.min.y.midpoint(self.max.y),
        )
    }

    /// Whether the point is inside, or on the edge.
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The smallest rectangle around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Self::new(self.min, other.min).min,
            max: Self::new(self.max, other.max).max,
        }
    }

    /// The rectangle with a margin on every side.
    #[must_use]
    pub fn grown(self, margin: f64) -> Self {
        Self::new(
            Point::new(self.min.x - margin, self.min.y - margin),
            Point::new(self.max.x + margin, self.max.y + margin),
        )
    }
}
