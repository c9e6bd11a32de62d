//! Finding where a spot has been laid out.

use std::any::Any;

use iced::advanced::widget::operation::Scrollable;
use iced::advanced::widget::{Id, Operation};
use iced::{Point, Rectangle, Vector};

use super::rows::RowsGeometry;
use crate::spot::Spot;

/// Where a spot is, in its window's coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Located {
    pub(crate) spot: Spot,
    pub(crate) bounds: Rectangle,
    /// The outermost scroll area around it that does not show its middle.
    pub(crate) hidden_by: Option<Rectangle>,
    pub(crate) rows: Option<RowsGeometry>,
}

#[derive(Clone, Copy)]
enum Wanted {
    Spot(Spot),
    /// The innermost spot at a point.
    At(Point),
}

pub(crate) struct Locate {
    wanted: Wanted,
    /// The scroll areas around the widget being visited, each with its total translation.
    scrolls: Vec<(Rectangle, Vector)>,
    entering: Option<(Rectangle, Vector)>,
    is_in_found: bool,
    pub(crate) found: Option<Located>,
}

impl Locate {
    pub(crate) fn spot(spot: Spot) -> Self {
        Self {
            wanted: Wanted::Spot(spot),
            scrolls: Vec::new(),
            entering: None,
            is_in_found: false,
            found: None,
        }
    }

    pub(crate) fn at(point: Point) -> Self {
        Self {
            wanted: Wanted::At(point),
            scrolls: Vec::new(),
            entering: None,
            is_in_found: false,
            found: None,
        }
    }

    fn translation(&self) -> Vector {
        self.scrolls
            .last()
            .map_or(Vector::ZERO, |(_, translation)| *translation)
    }

    fn hider(&self, point: Point) -> Option<Rectangle> {
        // An area is hidden by the one around it when the place where it would show the point is.
        let mut point = point;
        let mut hider = None;
        for (area, _) in self.scrolls.iter().rev() {
            if !area.contains(point) {
                (hider, point) = (Some(*area), area.center());
            }
        }
        hider
    }
}

impl Operation for Locate {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        if self.found.is_some() && !self.is_in_found && matches!(self.wanted, Wanted::Spot(_)) {
            return;
        }
        let depth = self.scrolls.len();
        self.scrolls.extend(self.entering.take());
        operate(self);
        self.scrolls.truncate(depth);
        self.is_in_found = false;
    }

    fn scrollable(
        &mut self,
        _: Option<&Id>,
        bounds: Rectangle,
        _: Rectangle,
        by: Vector,
        _: &mut dyn Scrollable,
    ) {
        self.entering = Some((bounds - self.translation(), self.translation() + by));
    }

    fn custom(&mut self, _: Option<&Id>, bounds: Rectangle, state: &mut dyn Any) {
        if let Some(spot) = state.downcast_ref::<Spot>() {
            let bounds = bounds - self.translation();
            self.is_in_found = match self.wanted {
                Wanted::Spot(wanted) => wanted == *spot,
                Wanted::At(point) => bounds.contains(point) && self.hider(point).is_none(),
            };
            if self.is_in_found {
                self.found = Some(Located {
                    spot: *spot,
                    bounds,
                    hidden_by: self.hider(bounds.center()),
                    rows: None,
                });
            }
        } else if let (Some(found), true) = (&mut self.found, self.is_in_found) {
            found.rows = state.downcast_ref().copied();
        }
    }
}
