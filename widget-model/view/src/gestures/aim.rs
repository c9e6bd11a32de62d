//! From a place in a widget to a pixel of its window.

use dacapo_model::widgets::{Placement, Viewer};
use dacapo_model::{Point as World, Tree};
use iced::{Point, Rectangle, Size, Vector};

use crate::parts::locate::Located;
use crate::parts::rows::{INDENT, MARGIN, ROW_HEIGHT, ROWS_PER_NOTCH};

/// How far iced scrolls an area for one notch of the wheel.
const PIXELS_PER_NOTCH: f32 = 60.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    /// Fractions of the width and the height.
    Within(f32, f32),
    /// Just inside the lower right corner, where a container shows none of its children.
    Corner,
    /// Just above the upper edge.
    Above,
    /// A slider's fraction, and the one that it is at.
    Rail(f32, f32),
    /// A row, and so many pixels to the right of the usual place in it.
    Row(usize, Placement, f32),
    /// The arrow of a tree's row, which has this depth.
    Arrow(usize, usize),
    BelowRows,
    /// A point of a viewer's drawing, or the pixel next to it. With a button held it may be outside the viewer.
    Drawing {
        at: World,
        is_beside: bool,
        is_held: bool,
    },
}

pub(super) const MIDDLE: Place = Place::Within(0.5, 0.5);

pub(super) enum Aimed {
    At(Point),
    /// It is out of view until the wheel turns so far, with the pointer here.
    Scroll(Point, f32),
}

impl Place {
    /// The error says what was found.
    pub(super) fn aim(self, found: &Located, tree: &Tree, window: Size) -> Result<Aimed, String> {
        let bounds = found.bounds;
        if bounds.width < 1.0 || bounds.height < 1.0 {
            return Err(format!(
                "that its size is {} by {} pixels",
                bounds.width.round(),
                bounds.height.round()
            ));
        }
        if let Some(area) = found.hidden_by {
            // At the edge, no list within the area takes the wheel for itself.
            let edge = Point::new(area.x + area.width - 10.0, area.center_y());
            return Ok(scroll(
                edge,
                area.center_y() - bounds.center_y(),
                PIXELS_PER_NOTCH,
            ));
        }
        let (width, height) = (bounds.width, bounds.height);
        let (x, y) = match self {
            Self::Within(x, y) => ((x * width).min(width - 1.0), (y * height).min(height - 1.0)),
            Self::Corner => (width - 2.0, height - 2.0),
            Self::Above => {
                return Ok(Aimed::At(whole(Point::new(
                    bounds.center_x(),
                    bounds.y - 2.0,
                ))));
            }
            Self::Rail(to, from) => {
                // A click on the pixel that the handle is at would change nothing.
                let x = if (to - from).abs() * width < 1.5 {
                    to * width + 1.5_f32.copysign(to - from)
                } else {
                    to * width
                };
                (x.clamp(0.5, width - 1.0), height / 2.0)
            }
            Self::Drawing {
                at,
                is_beside,
                is_held,
            } => {
                let viewer = tree.widget::<Viewer>(found.spot.node).ok_or("no viewer")?;
                let (x, y) = viewer.camera(width.into(), height.into()).position(at);
                let point = whole(bounds.position() + Vector::new(x as f32, y as f32));
                let point = if is_beside {
                    point + Vector::new(1.0_f32.copysign(bounds.center_x() - point.x), 0.0)
                } else {
                    point
                };
                let outside = || {
                    format!(
                        "that the point {at} is outside the viewer, which is {width} by {height} pixels"
                    )
                };
                return if is_held || bounds.contains(point) {
                    Ok(Aimed::At(point))
                } else {
                    Err(outside())
                };
            }
            Self::Row(..) | Self::Arrow(..) | Self::BelowRows => {
                let rows = found.rows.ok_or("no rows")?;
                let body = rows.body;
                let (x, y) = match self {
                    Self::Row(row, Placement::Before, _) => {
                        (0.7 * width, rows.top(row) + 0.15 * ROW_HEIGHT)
                    }
                    Self::Row(row, Placement::After, _) => {
                        (0.7 * width, rows.top(row) + 0.85 * ROW_HEIGHT)
                    }
                    Self::Row(row, Placement::On, further) => {
                        (0.7 * width + further, rows.top(row) + 0.5 * ROW_HEIGHT)
                    }
                    Self::Arrow(row, depth) => (
                        MARGIN + (depth as f32 + 0.5) * INDENT,
                        rows.top(row) + 0.5 * ROW_HEIGHT,
                    ),
                    _ => (0.5 * width, rows.top(rows.count) + 0.25 * ROW_HEIGHT),
                };
                if !(body.y + 1.0..body.y + body.height - 1.0).contains(&y) {
                    let over = body.center() + (bounds.position() - Point::ORIGIN);
                    return Ok(scroll(
                        over,
                        body.center_y() - y,
                        ROW_HEIGHT * ROWS_PER_NOTCH as f32,
                    ));
                }
                (x, y)
            }
        };
        let point = whole(bounds.position() + Vector::new(x, y));
        if !Rectangle::with_size(window).contains(point) {
            return Err(format!(
                "that it is at ({}, {}), outside its window of {} by {}",
                point.x, point.y, window.width, window.height
            ));
        }
        Ok(Aimed::At(point))
    }
}

/// In whole notches, unless one would go too far.
fn scroll(over: Point, pixels: f32, per_notch: f32) -> Aimed {
    let notches = pixels / per_notch;
    Aimed::Scroll(
        whole(over),
        if notches.abs() < 0.5 {
            notches
        } else {
            notches.round()
        },
    )
}

fn whole(point: Point) -> Point {
    Point::new(point.x.round(), point.y.round())
}
