//! The kinds of shape, and their measures.

use dacapo::widgets::Outline;
use dacapo::{Point, Rect};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Geometry {
    Point([f64; 2]),
    /// From one end to the other.
    Line([f64; 4]),
    /// The centre, then the radius.
    Circle([f64; 3]),
    /// From one corner to the opposite one.
    Rectangle([f64; 4]),
}

impl Geometry {
    pub(crate) fn kind(self) -> &'static str {
        match self {
            Self::Point(_) => "Point",
            Self::Line(_) => "Line",
            Self::Circle(_) => "Circle",
            Self::Rectangle(_) => "Rectangle",
        }
    }

    /// The captions of its numbers.
    pub(crate) fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Point(_) => &["X", "Y"],
            Self::Circle(_) => &["X", "Y", "Radius"],
            Self::Line(_) | Self::Rectangle(_) => &["X1", "Y1", "X2", "Y2"],
        }
    }

    pub(crate) fn numbers(&mut self) -> &mut [f64] {
        match self {
            Self::Point(numbers) => numbers,
            Self::Circle(numbers) => numbers,
            Self::Line(numbers) | Self::Rectangle(numbers) => numbers,
        }
    }

    pub(crate) fn moved(mut self, by: Point) -> Self {
        // A circle's radius is in no pair, and so stays as it is.
        for pair in self.numbers().chunks_exact_mut(2) {
            pair[0] += by.x;
            pair[1] += by.y;
        }
        self
    }

    pub(crate) fn outline(self) -> Outline {
        match self {
            Self::Point([x, y]) => Outline::Dot(Point::new(x, y)),
            Self::Line([x1, y1, x2, y2]) => {
                Outline::Polyline(vec![Point::new(x1, y1), Point::new(x2, y2)])
            }
            Self::Circle([x, y, radius]) => Outline::Circle(Point::new(x, y), radius.abs()),
            Self::Rectangle(_) => Outline::Rect(self.bounds()),
        }
    }

    pub(crate) fn bounds(self) -> Rect {
        let around = |x, y| Rect::new(Point::new(x, y), Point::new(x, y));
        match self {
            Self::Point([x, y]) => around(x, y),
            Self::Circle([x, y, radius]) => around(x, y).grown(radius),
            Self::Line([x1, y1, x2, y2]) | Self::Rectangle([x1, y1, x2, y2]) => {
                around(x1, y1).union(around(x2, y2))
            }
        }
    }

    /// How far a point is from its stroke.
    pub(crate) fn distance(self, point: Point) -> f64 {
        match self {
            Self::Point([x, y]) => point.distance(Point::new(x, y)),
            Self::Circle([x, y, radius]) => (point.distance(Point::new(x, y)) - radius.abs()).abs(),
            Self::Line(ends) => distance_to_segment(point, ends),
            Self::Rectangle([x1, y1, x2, y2]) => {
                let sides = [
                    [x1, y1, x2, y1],
                    [x2, y1, x2, y2],
                    [x2, y2, x1, y2],
                    [x1, y2, x1, y1],
                ];
                sides
                    .into_iter()
                    .map(|side| distance_to_segment(point, side))
                    .fold(f64::INFINITY, f64::min)
            }
        }
    }
}

pub(crate) fn offset(from: Point, to: Point) -> Point {
    Point::new(to.x - from.x, to.y - from.y)
}

fn distance_to_segment(point: Point, [x1, y1, x2, y2]: [f64; 4]) -> f64 {
    let start = Point::new(x1, y1);
    let along = offset(start, Point::new(x2, y2));
    let to_point = offset(start, point);
    // How far along the segment the nearest place is. One of no length gives NaN, which `max`
    // turns into 0 and `clamp` would not.
    let share = (dot(to_point, along) / dot(along, along)).max(0.0);
    let share = share.min(1.0);
    to_point.distance(Point::new(along.x * share, along.y * share))
}

fn dot(a: Point, b: Point) -> f64 {
    a.x * b.x + a.y * b.y
}
