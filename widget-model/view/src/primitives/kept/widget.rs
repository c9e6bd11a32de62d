//! [`Kept`] as a widget of iced.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use dacapo_model::Item;
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, overlay, renderer};
use iced::{
    Event, Length, Padding, Point, Rectangle, Renderer, Size, Theme, Vector, mouse, touch, window,
};

use super::flow::{Arrangement, Flow};
use super::placement::{Build, Placement, Subjects};
use super::roster::Roster;
use crate::message::{Element, Message};
use crate::primitives::locate::Sought;

/// Which of the children that are in view are drawn.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Drawn {
    #[default]
    All,
    /// Those that may look otherwise than when they were last drawn. The frame is not for looking at.
    Changed,
}

pub(crate) struct Children<'a> {
    pub(crate) roster: Rc<Roster>,
    /// The elements that there are so far, by index. As in any container, each gets every event.
    pub(crate) built: BTreeMap<usize, Element<'a>>,
    pub(crate) build: Box<Build<'a>>,
}

impl<'a> Children<'a> {
    fn get(&mut self, index: usize) -> &mut Element<'a> {
        let entry = self.built.entry(index);
        entry.or_insert_with(|| (self.build)(index))
    }

    fn build_all(&mut self, indices: impl IntoIterator<Item = usize>) {
        for index in indices {
            self.get(index);
        }
    }
}

pub(crate) struct Kept<'a> {
    children: Children<'a>,
    flow: Flow,
    clips: bool,
    drawn: Drawn,
    /// The view, as the frame's event gave it, if all the children in it have had that event.
    prepared_view: Option<Rectangle>,
}

#[derive(Default)]
struct State {
    /// The roster of the last layout, and how many it had had by then.
    roster: Option<(Rc<Roster>, u64)>,
    placement: Placement,
    /// The children that the pointer is over, or was when its button went down.
    pointed_at: BTreeSet<usize>,
    is_button_held: bool,
    /// The part that was in view when all of that was last drawn.
    drawn_view: Cell<Option<DrawnView>>,
    /// The children whose looks may have changed since.
    undrawn: RefCell<BTreeSet<usize>>,
}

/// Both are relative to the container. iced may give an event a wider view than it draws.
#[derive(Clone, Copy)]
struct DrawnView {
    of_event: Rectangle,
    of_drawing: Rectangle,
}

impl<'a> Kept<'a> {
    pub(crate) fn new(children: Children<'a>, arrangement: Arrangement, drawn: Drawn) -> Self {
        Self {
            flow: Flow {
                arrangement,
                sizing: children.roster.sizing,
                spacing: 0.0,
                padding: Padding::ZERO,
            },
            children,
            clips: false,
            drawn,
            prepared_view: None,
        }
    }

    pub(crate) fn spacing(mut self, spacing: f32) -> Self {
        self.flow.spacing = spacing;
        self
    }

    /// A grid has none.
    pub(crate) fn padding(mut self, padding: impl Into<Padding>) -> Self {
        self.flow.padding = padding.into();
        self
    }

    pub(crate) fn width(mut self, width: Length) -> Self {
        self.flow.sizing.width = width;
        self
    }

    pub(crate) fn height(mut self, height: Length) -> Self {
        self.flow.sizing.height = height;
        self
    }

    /// Keeps the children's text within its bounds.
    pub(crate) fn clipped(mut self) -> Self {
        self.clips = true;
        self
    }

    /// Gives each changed child an element and a state to match, and says which those are.
    fn take_changes(&mut self, state: &mut State, trees: &mut Vec<Tree>) -> BTreeSet<usize> {
        let roster = Rc::clone(&self.children.roster);
        let follows_last_layout = state.roster.as_ref().is_some_and(|(earlier, layouts)| {
            Rc::ptr_eq(earlier, &roster) && *layouts == roster.layouts()
        });
        let mut changed = roster.begin_layout();
        if !follows_last_layout {
            let count = roster.children.len();
            changed = (0..count).collect();
            trees.resize_with(count, Tree::empty);
            state.placement = Placement::new(count);
            state.pointed_at.retain(|index| *index < count);
            state.drawn_view.set(None);
            state.undrawn.get_mut().clear();
        }
        for &index in &changed {
            trees[index].diff(self.children.get(index).as_widget());
        }
        let layouts = roster.layouts();
        state.roster = Some((roster, layouts));
        changed
    }

    /// Builds the children that are about to be drawn, as iced's learn their looks from the event
    /// that precedes a frame.
    fn prepare_frame(&mut self, state: &State, position: Point, viewport: Rectangle) {
        let view = relative(viewport, position);
        let is_drawn = state.drawn_view.get().is_some_and(|it| it.of_event == view);
        if self.drawn == Drawn::Changed && is_drawn {
            let is_in_view = |index: &usize| {
                let child = state.placement.layout_of(*index, position);
                child.bounds().intersects(&viewport)
            };
            let undrawn = state.undrawn.borrow();
            self.children
                .build_all(undrawn.iter().copied().filter(is_in_view));
            return;
        }
        let is_in_view = |bounds: Rectangle| bounds.intersects(&viewport);
        self.children
            .build_all(state.placement.find(position, is_in_view));
        self.prepared_view = Some(view);
    }

    /// Notes the view, and says whether only the children that have an element need drawing in it.
    fn begin_drawing(&self, state: &State, view: Rectangle) -> bool {
        state.undrawn.borrow_mut().clear();
        if let Some(of_event) = self.prepared_view {
            let of_drawing = view;
            state.drawn_view.set(Some(DrawnView {
                of_event,
                of_drawing,
            }));
            return false;
        }
        let is_same_view = state
            .drawn_view
            .get()
            .is_some_and(|it| it.of_drawing == view);
        if !is_same_view {
            state.drawn_view.set(None);
        }
        is_same_view && self.drawn == Drawn::Changed
    }
}

impl State {
    /// Notes what the pointer has done, after the children have had its event.
    fn follow_pointer(&mut self, event: &Event, under_pointer: Vec<usize>) {
        use mouse::Button::Left;
        use mouse::Event::{ButtonPressed, ButtonReleased};
        use touch::Event::{FingerLifted, FingerLost, FingerPressed};

        match event {
            Event::Mouse(ButtonPressed(Left)) | Event::Touch(FingerPressed { .. }) => {
                self.is_button_held = true;
            }
            Event::Mouse(ButtonReleased(Left))
            | Event::Touch(FingerLifted { .. } | FingerLost { .. }) => self.is_button_held = false,
            Event::Mouse(_) | Event::Window(window::Event::RedrawRequested(_)) => {}
            // A key comes with no pointer, wherever that is.
            _ => return,
        }
        if !self.is_button_held {
            let left = self
                .pointed_at
                .extract_if(.., |it| !under_pointer.contains(it));
            self.undrawn.get_mut().extend(left);
        }
        self.pointed_at.extend(under_pointer);
    }
}

fn relative(area: Rectangle, origin: Point) -> Rectangle {
    area - Vector::new(origin.x, origin.y)
}

impl Widget<Message, Theme, Renderer> for Kept<'_> {
    fn size(&self) -> Size<Length> {
        self.flow.sizing
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    /// It waits for the layout, which always follows and which may build elements.
    fn diff(&self, _: &mut Tree) {}

    /// The node has no children. Theirs stay in the state.
    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let state = tree.state.downcast_mut::<State>();
        let changed = self.take_changes(state, &mut tree.children);
        let subjects = Subjects {
            roster: &self.children.roster,
            built: &mut self.children.built,
            build: &self.children.build,
            trees: &mut tree.children,
            renderer,
        };
        let moved = state
            .placement
            .update(self.flow, *limits, &changed, subjects);
        if state.drawn_view.get().is_some() {
            let children = &self.children.roster.children;
            let all = changed.into_iter().chain(moved);
            let cacheable = all.filter(|index| children[*index].is_cacheable);
            state.undrawn.get_mut().extend(cacheable);
        }
        // One of these may have a tooltip open.
        self.children.build_all(state.pointed_at.iter().copied());
        layout::Node::new(state.placement.size)
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        let roster = &self.children.roster;
        match Sought::by(operation) {
            Sought::Everything => self.children.build_all(0..roster.children.len()),
            Sought::Node(node) => self.children.build_all(roster.index_of(Item::Node(node))),
        }
        let placement = &tree.state.downcast_ref::<State>().placement;
        operation.traverse(&mut |operation| {
            for (&index, child) in &mut self.children.built {
                let layout = placement.layout_of(index, layout.position());
                let child = child.as_widget_mut();
                child.operate(&mut tree.children[index], layout, renderer, operation);
            }
        });
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        viewport: &Rectangle,
    ) {
        let state = tree.state.downcast_mut::<State>();
        let position = layout.position();
        let children = &self.children.roster.children;
        let under_pointer: Vec<usize> = state
            .placement
            .find(position, |bounds| cursor.is_over(bounds))
            .filter(|index| children[*index].is_cacheable)
            .collect();
        self.children.build_all(under_pointer.iter().copied());
        if let Event::Window(window::Event::RedrawRequested(_)) = event {
            self.prepare_frame(state, position, *viewport);
        }
        for (&index, child) in &mut self.children.built {
            let tree = &mut tree.children[index];
            let layout = state.placement.layout_of(index, position);
            child.as_widget_mut().update(
                tree, event, layout, cursor, renderer, clipboard, shell, viewport,
            );
        }
        state.follow_pointer(event, under_pointer);
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        let placement = &tree.state.downcast_ref::<State>().placement;
        let interactions = self.children.built.iter().map(|(&index, child)| {
            let layout = placement.layout_of(index, layout.position());
            let child = child.as_widget();
            child.mouse_interaction(&tree.children[index], layout, cursor, viewport, renderer)
        });
        interactions.max().unwrap_or_default()
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        defaults: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let Some(visible) = layout.bounds().intersection(viewport) else {
            return;
        };
        let viewport = if self.clips { &visible } else { viewport };
        let state = tree.state.downcast_ref::<State>();
        let position = layout.position();
        let mut draw = |index: usize, child: &Element<'_>| {
            let layout = state.placement.layout_of(index, position);
            if layout.bounds().intersects(viewport) {
                let tree = &tree.children[index];
                let child = child.as_widget();
                child.draw(tree, renderer, theme, defaults, layout, cursor, viewport);
            }
        };
        if self.begin_drawing(state, relative(*viewport, position)) {
            for (&index, child) in &self.children.built {
                draw(index, child);
            }
            return;
        }
        for index in state.placement.find(position, |it| it.intersects(viewport)) {
            match self.children.built.get(&index) {
                Some(child) => draw(index, child),
                None => draw(index, &(self.children.build)(index)),
            }
        }
    }

    fn overlay<'b>(
        &'b mut self,
        tree: &'b mut Tree,
        layout: Layout<'b>,
        renderer: &Renderer,
        viewport: &Rectangle,
        translation: Vector,
    ) -> Option<overlay::Element<'b, Message, Theme, Renderer>> {
        let placement = &tree.state.downcast_ref::<State>().placement;
        let mut trees = tree.children.iter_mut();
        let mut next_index = 0;
        let mut overlays = Vec::new();
        for (&index, child) in &mut self.children.built {
            let tree = trees.nth(index - next_index)?;
            next_index = index + 1;
            let layout = placement.layout_of(index, layout.position());
            let child = child.as_widget_mut();
            overlays.extend(child.overlay(tree, layout, renderer, viewport, translation));
        }
        (!overlays.is_empty()).then(|| overlay::Group::with_children(overlays).overlay())
    }
}

impl<'a> From<Kept<'a>> for Element<'a> {
    fn from(kept: Kept<'a>) -> Self {
        Self::new(kept)
    }
}
