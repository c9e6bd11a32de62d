//! Finding where a [`HitTarget`] has been laid out.

use std::any::Any;

use dacapo_model::NodeId;
use iced::advanced::widget::operation::Scrollable;
use iced::advanced::widget::{Id, Operation};
use iced::{Point, Rectangle, Vector};

use super::rows::RowsGeometry;
use crate::hit_target::HitTarget;

/// Where a target is, in its window's coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Located {
    pub(crate) target: HitTarget,
    pub(crate) bounds: Rectangle,
    /// The outermost scroll area around it that does not show its middle, or the point asked about.
    pub(crate) hidden_by: Option<Rectangle>,
    pub(crate) is_in_scroll_area: bool,
    /// Where its rows are, if it has any.
    pub(crate) rows: Option<RowsGeometry>,
}

/// What an operation must be shown. A container that builds its children on demand asks for this.
pub(crate) enum Sought {
    Everything,
    Node(NodeId),
}

impl Sought {
    pub(crate) fn by(operation: &mut dyn Operation) -> Self {
        // An operation that does not know the question leaves this answer.
        let mut sought = Self::Everything;
        operation.custom(None, Rectangle::default(), &mut sought);
        sought
    }
}

#[derive(Clone, Copy)]
enum Query {
    Target(HitTarget),
    /// The innermost target at a point.
    At(Point),
}

#[derive(Clone, Copy)]
struct ScrollArea {
    /// In the window's coordinates.
    bounds: Rectangle,
    /// How far it and the areas around it have scrolled, in all.
    translation: Vector,
}

/// The operation that searches the widgets of a window.
pub(crate) struct Locate {
    query: Query,
    /// The point of the target that should be in view, if that is not its middle.
    point_of_interest: Option<Point>,
    /// The scroll areas around the widget being visited, outermost first.
    scroll_areas: Vec<ScrollArea>,
    /// A scroll area that has announced itself, and whose contents are traversed next.
    entering: Option<ScrollArea>,
    /// The widget being visited is within the target that was found.
    is_in_found: bool,
    pub(crate) found: Option<Located>,
}

impl Locate {
    pub(crate) fn target(target: HitTarget) -> Self {
        Self::new(Query::Target(target))
    }

    pub(crate) fn at(point: Point) -> Self {
        Self::new(Query::At(point))
    }

    /// Also asks what hides a point of the target, which may be larger than its scroll area.
    pub(crate) fn point_of(target: HitTarget, point: Point) -> Self {
        Self {
            point_of_interest: Some(point),
            ..Self::target(target)
        }
    }

    fn new(query: Query) -> Self {
        Self {
            query,
            point_of_interest: None,
            scroll_areas: Vec::new(),
            entering: None,
            is_in_found: false,
            found: None,
        }
    }

    fn translation(&self) -> Vector {
        let innermost = self.scroll_areas.last();
        innermost.map_or(Vector::ZERO, |area| area.translation)
    }

    /// The outermost scroll area that keeps a point out of view.
    fn area_hiding(&self, mut point: Point) -> Option<Rectangle> {
        let mut hiding = None;
        for area in self.scroll_areas.iter().rev() {
            if !area.bounds.contains(point) {
                hiding = Some(area.bounds);
                // Scrolling this area would bring the point to its middle, so that is the place
                // which the areas around it must show.
                point = area.bounds.center();
            }
        }
        hiding
    }

    fn visit_target(&mut self, target: HitTarget, bounds: Rectangle) {
        self.is_in_found = match self.query {
            Query::Target(wanted) => wanted == target,
            Query::At(point) => bounds.contains(point) && self.area_hiding(point).is_none(),
        };
        if self.is_in_found {
            let point = self.point_of_interest.unwrap_or(bounds.center());
            self.found = Some(Located {
                target,
                bounds,
                hidden_by: self.area_hiding(point),
                is_in_scroll_area: !self.scroll_areas.is_empty(),
                rows: None,
            });
        }
    }
}

impl Operation for Locate {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        // A search by point goes on, as a later target may lie on top.
        let is_finished =
            matches!(self.query, Query::Target(_)) && self.found.is_some() && !self.is_in_found;
        if is_finished {
            return;
        }
        let depth = self.scroll_areas.len();
        if let Some(area) = self.entering.take() {
            self.scroll_areas.push(area);
        }
        operate(self);
        self.scroll_areas.truncate(depth);
        self.is_in_found = false;
    }

    fn scrollable(
        &mut self,
        _: Option<&Id>,
        bounds: Rectangle,
        _: Rectangle,
        translation: Vector,
        _: &mut dyn Scrollable,
    ) {
        self.entering = Some(ScrollArea {
            bounds: bounds - self.translation(),
            translation: self.translation() + translation,
        });
    }

    fn custom(&mut self, _: Option<&Id>, bounds: Rectangle, state: &mut dyn Any) {
        if let Some(target) = state.downcast_ref::<HitTarget>() {
            self.visit_target(*target, bounds - self.translation());
        } else if let Some(sought) = state.downcast_mut::<Sought>() {
            if let Query::Target(target) = self.query {
                *sought = Sought::Node(target.node);
            }
        } else if self.is_in_found
            && let Some(found) = &mut self.found
        {
            found.rows = state.downcast_ref::<RowsGeometry>().copied();
        }
    }
}
