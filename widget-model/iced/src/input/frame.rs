//! A place within a widget, in terms that hold at another size of the window or of the text.

use iced_program::core::{Point, Rectangle, Vector};

use crate::scene::{Caret, Kind, Part, Scene};

/// A slider rounds to its steps. No fraction that ends so lies on the edge between two.
const OFF_EDGE: f64 = 0.000_137;
/// So many lines at a time lead to the end of a text.
const FAR: f64 = 1000.0;

/// Two numbers of a record, whose meaning depends on the [`Scale`].
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Spot(pub(crate) f64, pub(crate) f64);

impl Spot {
    /// In a text, its end. In a window, a place where there is nothing.
    pub(crate) const BEYOND: Self = Self(-1.0, -1.0);
}

enum Scale {
    /// Pixels from the centre.
    Centre,
    /// Pixels from the upper left corner.
    Corner,
    /// Fractions of the width and the height.
    Fraction,
    /// A line and a column.
    Text(Vec<Caret>),
    /// The same, for the middle of the character there, which may be one of a link.
    Characters(Vec<Caret>),
}

/// Converts between spots and points. Its points are in the window, with nothing scrolled.
pub(crate) struct Frame {
    pub(crate) bounds: Rectangle,
    scale: Scale,
    is_window: bool,
}

impl Frame {
    pub(crate) fn of(scene: &Scene, part: Part) -> Self {
        let scale = match scene.widget(part) {
            None if part == Part::WINDOW => Scale::Corner,
            None => Scale::Fraction,
            Some(widget) => match widget.kind {
                Kind::Canvas => Scale::Corner,
                Kind::Slider | Kind::Group | Kind::Scrollable => Scale::Fraction,
                Kind::Field | Kind::Editor => {
                    // An empty one draws its placeholder.
                    let text = widget.text.as_ref().filter(|_| !widget.value().is_empty());
                    Scale::Text(text.map(|it| it.carets()).unwrap_or_default())
                }
                _ => match &widget.text {
                    Some(text) => Scale::Characters(middles(&text.carets())),
                    None => Scale::Centre,
                },
            },
        };
        Self {
            bounds: scene.place(part).1,
            scale,
            is_window: part == Part::WINDOW,
        }
    }

    /// Whether it makes no difference where a click falls, as long as it is on the widget.
    pub(crate) fn is_uniform(&self) -> bool {
        matches!(self.scale, Scale::Centre)
    }

    /// Whether a spot is a character of a text that cannot be edited.
    pub(crate) fn is_rich_text(&self) -> bool {
        matches!(self.scale, Scale::Characters(_))
    }

    /// Where a step aims that does not say.
    pub(crate) fn default_spot(&self) -> Spot {
        match self.scale {
            _ if self.is_window => Spot::BEYOND,
            Scale::Centre => Spot(0.0, 0.0),
            Scale::Text(_) | Scale::Characters(_) => Spot::BEYOND,
            Scale::Corner | Scale::Fraction => self.spot_at(self.bounds.center()),
        }
    }

    pub(crate) fn spot_at(&self, point: Point) -> Spot {
        let pixels = |it: Vector| Spot(it.x.round().into(), it.y.round().into());
        let fraction =
            |part: f32, whole: f32| (f64::from(part / whole.max(1.0)) * 1e3).round() / 1e3;
        let from_corner = point - self.bounds.position();
        match &self.scale {
            Scale::Centre => pixels(point - self.bounds.center()),
            Scale::Corner => pixels(from_corner),
            Scale::Fraction => Spot(
                fraction(from_corner.x, self.bounds.width),
                fraction(from_corner.y, self.bounds.height),
            ),
            Scale::Text(carets) | Scale::Characters(carets) => caret_at(carets, point),
        }
    }

    pub(crate) fn point_of(&self, spot: Spot) -> Point {
        let Spot(x, y) = spot;
        match &self.scale {
            Scale::Centre => self.bounds.center() + Vector::new(x as f32, y as f32),
            Scale::Corner => self.bounds.position() + Vector::new(x as f32, y as f32),
            Scale::Fraction => {
                let x = (x + OFF_EDGE) as f32 * self.bounds.width;
                let y = (y + OFF_EDGE) as f32 * self.bounds.height;
                self.bounds.position() + Vector::new(x, y)
            }
            Scale::Text(carets) => {
                caret_of(carets, spot).map_or(self.bounds.center(), |it| it.point)
            }
            Scale::Characters(middles) => {
                let found = middles.iter().find(|it| spot_of(it) == spot);
                found.map_or(self.bounds.center(), |it| it.point)
            }
        }
    }

    /// Where a press lands, which must be on the widget. `None` if a canvas has become too small.
    pub(crate) fn press_point(&self, spot: Spot) -> Option<Point> {
        let point = self.point_of(spot);
        if self.is_window || self.bounds.contains(point) {
            return Some(point);
        }
        if matches!(self.scale, Scale::Corner) {
            return None;
        }
        let inner = self.bounds.shrink(0.01);
        let x = point.x.max(inner.x).min(inner.x + inner.width);
        let y = point.y.max(inner.y).min(inner.y + inner.height);
        Some(Point::new(x, y))
    }

    /// The columns of two spots, if either is beyond the edge of its field.
    pub(crate) fn hidden_columns(&self, start: Spot, end: Spot) -> Option<(usize, usize)> {
        let Scale::Text(carets) = &self.scale else {
            return None;
        };
        let start = caret_of(carets, start)?;
        let end = caret_of(carets, end)?;
        let is_in_view = self.bounds.contains(start.point) && self.bounds.contains(end.point);
        (!is_in_view).then_some((start.column, end.column))
    }

    /// By about how many lines an editor must scroll down to have a spot in view, if it has not.
    pub(crate) fn lines_to(&self, spot: Spot) -> Option<f32> {
        let Scale::Text(carets) = &self.scale else {
            return None;
        };
        let (first, last) = (carets.first()?, carets.last()?);
        let is_wanted = |it: &&Caret| spot_of(it) == spot || (spot == Spot::BEYOND && it.is_at_end);
        let lines = match carets.iter().rfind(is_wanted) {
            Some(caret) if self.bounds.contains(caret.point) => return None,
            Some(caret) => (caret.point.y - self.bounds.center_y()).signum().into(),
            None if spot == Spot::BEYOND => FAR,
            None if spot < spot_of(first) => spot.0 - first.line as f64 - 1.0,
            None if spot > spot_of(last) => spot.0 - last.line as f64 + 1.0,
            None => return None,
        };
        Some(lines as f32)
    }
}

fn spot_of(caret: &Caret) -> Spot {
    Spot(caret.line as f64, caret.column as f64)
}

/// Each caret that has a character after it, moved to the middle of that.
fn middles(carets: &[Caret]) -> Vec<Caret> {
    let in_one_row = carets
        .windows(2)
        .filter(|it| it[0].point.y == it[1].point.y);
    let middle = |pair: &[Caret]| Caret {
        point: Point::new(pair[0].point.x.midpoint(pair[1].point.x), pair[0].point.y),
        ..pair[0]
    };
    in_one_row.map(middle).collect()
}

fn caret_at(carets: &[Caret], point: Point) -> Spot {
    // The line counts before the column.
    let distance = |it: &Caret| ((it.point.y - point.y).abs(), (it.point.x - point.x).abs());
    let nearest = carets.iter().min_by(|a, b| {
        let (a, b) = (distance(a), distance(b));
        a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))
    });
    match nearest {
        // Its column would tell the length of a password.
        Some(caret) if caret.is_at_end => Spot::BEYOND,
        Some(caret) => spot_of(caret),
        None => Spot::BEYOND,
    }
}

fn caret_of(carets: &[Caret], spot: Spot) -> Option<&Caret> {
    let found = carets.iter().rfind(|it| spot_of(it) == spot);
    found.or(carets.last())
}
