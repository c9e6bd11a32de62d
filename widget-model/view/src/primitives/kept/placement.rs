//! Where a container's children were laid out, and which of them must be again.

use std::collections::{BTreeMap, BTreeSet};

use iced::advanced::layout::{Limits, Node};
use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Widget, renderer};
use iced::{Length, Point, Rectangle, Renderer, Size, Theme, Vector, mouse};

use super::flow::Flow;
use super::roster::Roster;
use crate::message::{Element, Message};

/// So many neighbours are passed over at once, by a search for those in some place.
const GROUP_LENGTH: usize = 32;

/// Makes the element of the child with this index.
pub(super) type Build<'a> = dyn Fn(usize) -> Element<'a> + 'a;

#[derive(Default)]
struct PlacedChild {
    /// Relative to the container.
    node: Node,
    /// The room that it was laid out in. `None` if it has changed since.
    limits: Option<Limits>,
    /// How many rooms the flow has tried it in.
    tries: usize,
}

#[derive(Default)]
pub(super) struct Placement {
    /// What it was made for.
    given: Option<(Flow, Limits)>,
    pub(super) size: Size,
    children: Vec<PlacedChild>,
    /// The bounds of each group of children.
    groups: Vec<Rectangle>,
}

/// What a layout works on.
pub(super) struct Subjects<'b, 'a> {
    pub(super) roster: &'b Roster,
    /// The elements that there are, among which are all that have changed.
    pub(super) built: &'b mut BTreeMap<usize, Element<'a>>,
    pub(super) build: &'b Build<'a>,
    pub(super) trees: &'b mut [Tree],
    pub(super) renderer: &'b Renderer,
}

impl Placement {
    /// Of children that have yet to be laid out.
    pub(super) fn new(count: usize) -> Self {
        let mut placement = Self::default();
        placement.children.resize_with(count, PlacedChild::default);
        placement
    }

    /// Brings it up to date, and gives the children that have moved or have a new size.
    pub(super) fn update(
        &mut self,
        flow: Flow,
        limits: Limits,
        changed: &BTreeSet<usize>,
        mut subjects: Subjects<'_, '_>,
    ) -> Vec<usize> {
        let mut still_fits = self.given.replace((flow, limits)) == Some((flow, limits));
        for &index in changed {
            let child = &mut self.children[index];
            let room = child.limits.take();
            still_fits = still_fits && child.fits_again(index, room, &mut subjects);
        }
        if still_fits {
            return Vec::new();
        }
        self.arrange(flow, &limits, subjects)
    }

    pub(super) fn layout_of(&self, index: usize, container: Point) -> Layout<'_> {
        let offset = Vector::new(container.x, container.y);
        Layout::with_offset(offset, &self.children[index].node)
    }

    /// The children whose bounds, in a container at this position, pass a test. A rectangle that
    /// holds one which passes must pass too.
    pub(super) fn find(
        &self,
        container: Point,
        passes: impl Fn(Rectangle) -> bool + Copy,
    ) -> impl Iterator<Item = usize> {
        let offset = Vector::new(container.x, container.y);
        let groups = self.groups.iter().enumerate();
        groups
            .filter(move |(_, bounds)| passes(**bounds + offset))
            .flat_map(|(group, _)| {
                let first = group * GROUP_LENGTH;
                first..self.children.len().min(first + GROUP_LENGTH)
            })
            .filter(move |index| passes(self.children[*index].node.bounds() + offset))
    }

    fn arrange(&mut self, flow: Flow, limits: &Limits, subjects: Subjects<'_, '_>) -> Vec<usize> {
        let bounds_of = |child: &PlacedChild| child.node.bounds();
        let before: Vec<Rectangle> = self.children.iter().map(bounds_of).collect();

        let mut built = subjects.built.iter_mut().peekable();
        let mut stand_ins = Vec::with_capacity(before.len());
        for (index, placed) in self.children.iter_mut().enumerate() {
            placed.tries = 0;
            let element = built.next_if(|(other, _)| **other == index);
            stand_ins.push(Element::new(StandIn {
                index,
                sizing: subjects.roster.children[index].sizing,
                element: element.map(|(_, element)| element),
                build: subjects.build,
                placed,
            }));
        }
        let whole = flow.place(&mut stand_ins, subjects.trees, subjects.renderer, limits);
        drop(stand_ins);

        self.size = whole.size();
        for (child, node) in self.children.iter_mut().zip(whole.children()) {
            child.node.move_to_mut(node.bounds().position());
        }
        let groups = self.children.chunks(GROUP_LENGTH);
        self.groups = groups.map(bounds_of_group).collect();
        let has_moved = |index: &usize| bounds_of(&self.children[*index]) != before[*index];
        (0..before.len()).filter(has_moved).collect()
    }
}

impl PlacedChild {
    /// Lays a changed child out in the room that it had. If it takes as much as before, its
    /// neighbours stay where they are.
    fn fits_again(
        &mut self,
        index: usize,
        room: Option<Limits>,
        subjects: &mut Subjects<'_, '_>,
    ) -> bool {
        // Its size in an earlier room, which is not kept, may have decided the last one.
        if self.tries != 1 {
            return false;
        }
        let (Some(room), Some(element)) = (room, subjects.built.get_mut(&index)) else {
            return false;
        };
        let before = self.node.bounds();
        self.lay_out(element, &mut subjects.trees[index], subjects.renderer, room);
        self.node.move_to_mut(before.position());
        self.node.size() == before.size()
    }

    fn lay_out(&mut self, element: &mut Element<'_>, tree: &mut Tree, by: &Renderer, room: Limits) {
        self.node = element.as_widget_mut().layout(tree, by, &room);
        self.limits = Some(room);
    }
}

/// A pixel wider than the children, so that no rounding leaves one of them out.
fn bounds_of_group(children: &[PlacedChild]) -> Rectangle {
    let all = children.iter().map(|child| child.node.bounds());
    let union = all.reduce(|a, b| a.union(&b));
    union.unwrap_or_default().expand(1)
}

/// Takes a child's part in the flow, and has the child laid out only if its room is a new one.
struct StandIn<'b, 'a> {
    index: usize,
    sizing: Size<Length>,
    element: Option<&'b mut Element<'a>>,
    build: &'b Build<'a>,
    placed: &'b mut PlacedChild,
}

impl Widget<Message, Theme, Renderer> for StandIn<'_, '_> {
    fn size(&self) -> Size<Length> {
        self.sizing
    }

    fn layout(&mut self, tree: &mut Tree, renderer: &Renderer, limits: &Limits) -> Node {
        self.placed.tries += 1;
        if self.placed.limits != Some(*limits) {
            let element = match &mut self.element {
                Some(element) => element,
                None => &mut (self.build)(self.index),
            };
            self.placed.lay_out(element, tree, renderer, *limits);
        }
        Node::new(self.placed.node.size())
    }

    /// It is gone before anything is drawn.
    fn draw(
        &self,
        _: &Tree,
        _: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        _: Layout<'_>,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
    }
}
