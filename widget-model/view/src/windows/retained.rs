//! Keeps carets, scrolling and the like when another window takes the place of a surface's.
//!
//! iced keeps that state with the window, and drops it as soon as the window shows something else.
//! The content also gets here the events that its own window has missed.

use std::cell::{Cell, RefCell};
use std::mem;
use std::rc::Rc;

use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, overlay, renderer};
use iced::{Event, Length, Point, Rectangle, Renderer, Size, Theme, Vector, mouse};

use super::missed_motion::MissedMotion;
use crate::message::{Element, Message};

/// Where the state is between the two windows.
#[derive(Clone, Default)]
pub(super) struct SavedState {
    widgets: Rc<Cell<Option<Tree>>>,
    /// Keys that have reached the earlier window.
    keys: Rc<RefCell<Vec<Event>>>,
}

impl SavedState {
    pub(super) fn relay(&self, key: Event) {
        self.keys.borrow_mut().push(key);
    }
}

/// A window's content, which starts from the saved state and leaves its own there.
pub(super) struct Retained<'a> {
    pub(super) content: Element<'a>,
    pub(super) saved_state: SavedState,
    /// Asks the windowing system where in the window the pointer is.
    pub(super) locate_pointer: Box<dyn Fn() -> Option<Point> + 'a>,
}

struct State {
    content: Tree,
    missed_motion: MissedMotion,
    saved_state: SavedState,
}

impl Drop for State {
    fn drop(&mut self) {
        let content = mem::replace(&mut self.content, Tree::empty());
        self.saved_state.widgets.set(Some(content));
    }
}

fn inner(tree: &Tree) -> &Tree {
    &tree.state.downcast_ref::<State>().content
}

fn inner_mut(tree: &mut Tree) -> &mut Tree {
    &mut tree.state.downcast_mut::<State>().content
}

impl Widget<Message, Theme, Renderer> for Retained<'_> {
    fn size(&self) -> Size<Length> {
        self.content.as_widget().size()
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        let mut content = self.saved_state.widgets.take().unwrap_or_else(Tree::empty);
        content.diff(&self.content);
        let saved_state = self.saved_state.clone();
        tree::State::new(State {
            content,
            missed_motion: MissedMotion::default(),
            saved_state,
        })
    }

    fn diff(&self, tree: &mut Tree) {
        inner_mut(tree).diff(&self.content);
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let content = self.content.as_widget_mut();
        content.layout(inner_mut(tree), renderer, limits)
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        let content = self.content.as_widget_mut();
        content.operate(inner_mut(tree), layout, renderer, operation);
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
        let mut missed = self.saved_state.keys.take();
        missed.extend(state.missed_motion.before(event, &self.locate_pointer));
        let tree = &mut state.content;
        for event in missed.iter().chain([event]) {
            self.content.as_widget_mut().update(
                tree, event, layout, cursor, renderer, clipboard, shell, viewport,
            );
        }
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        let content = self.content.as_widget();
        content.mouse_interaction(inner(tree), layout, cursor, viewport, renderer)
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
        let tree = inner(tree);
        let content = self.content.as_widget();
        content.draw(tree, renderer, theme, defaults, layout, cursor, viewport);
    }

    fn overlay<'b>(
        &'b mut self,
        tree: &'b mut Tree,
        layout: Layout<'b>,
        renderer: &Renderer,
        viewport: &Rectangle,
        translation: Vector,
    ) -> Option<overlay::Element<'b, Message, Theme, Renderer>> {
        let content = self.content.as_widget_mut();
        content.overlay(inner_mut(tree), layout, renderer, viewport, translation)
    }
}
