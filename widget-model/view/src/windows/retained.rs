//! Keeps the state of a window's widgets, such as carets and scrolling, outside iced.
//!
//! So it lasts when another window takes the place of a surface's, and is at hand between frames.
//! The content also gets here the events that its own window has missed.

use std::cell::{Cell, RefCell};
use std::mem;
use std::rc::Rc;

use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, overlay, renderer};
use iced::{Event, Length, Point, Rectangle, Renderer, Size, Theme, Vector, mouse};

use super::missed_motion::MissedMotion;
use crate::message::{Element, Message};

/// Where the state is while the window has no element.
#[derive(Clone, Default)]
pub(super) struct SavedState {
    widgets: Rc<Cell<Option<Tree>>>,
    /// Keys that have reached an earlier window.
    keys: Rc<RefCell<Vec<Event>>>,
}

impl SavedState {
    pub(super) fn relay(&self, key: Event) {
        self.keys.borrow_mut().push(key);
    }

    /// Lends the state. `None` if there is none yet.
    pub(super) fn with_widgets<T>(&self, work: impl FnOnce(&mut Tree) -> T) -> Option<T> {
        let mut widgets = self.widgets.take()?;
        let result = work(&mut widgets);
        self.widgets.set(Some(widgets));
        Some(result)
    }
}

/// Asks the windowing system where in the window the pointer is.
type LocatePointer<'a> = Box<dyn Fn() -> Option<Point> + 'a>;

/// A window's content, which has the saved state for as long as it lasts.
pub(super) struct Retained<'a> {
    content: Element<'a>,
    widgets: Tree,
    saved_state: SavedState,
    locate_pointer: LocatePointer<'a>,
}

impl<'a> Retained<'a> {
    pub(super) fn new(
        content: Element<'a>,
        saved_state: SavedState,
        locate_pointer: LocatePointer<'a>,
    ) -> Self {
        let mut widgets = saved_state.widgets.take().unwrap_or_else(Tree::empty);
        widgets.diff(&content);
        Self {
            content,
            widgets,
            saved_state,
            locate_pointer,
        }
    }
}

impl Drop for Retained<'_> {
    fn drop(&mut self) {
        let widgets = mem::replace(&mut self.widgets, Tree::empty());
        self.saved_state.widgets.set(Some(widgets));
    }
}

impl Widget<Message, Theme, Renderer> for Retained<'_> {
    fn size(&self) -> Size<Length> {
        self.content.as_widget().size()
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<MissedMotion>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(MissedMotion::default())
    }

    fn layout(
        &mut self,
        _: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let content = self.content.as_widget_mut();
        content.layout(&mut self.widgets, renderer, limits)
    }

    fn operate(
        &mut self,
        _: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        let content = self.content.as_widget_mut();
        content.operate(&mut self.widgets, layout, renderer, operation);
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
        let motion = tree.state.downcast_mut::<MissedMotion>();
        let mut missed = self.saved_state.keys.take();
        missed.extend(motion.before(event, &self.locate_pointer));
        let tree = &mut self.widgets;
        for event in missed.iter().chain([event]) {
            self.content.as_widget_mut().update(
                tree, event, layout, cursor, renderer, clipboard, shell, viewport,
            );
        }
    }

    fn mouse_interaction(
        &self,
        _: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        let content = self.content.as_widget();
        content.mouse_interaction(&self.widgets, layout, cursor, viewport, renderer)
    }

    fn draw(
        &self,
        _: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        defaults: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let tree = &self.widgets;
        let content = self.content.as_widget();
        content.draw(tree, renderer, theme, defaults, layout, cursor, viewport);
    }

    fn overlay<'b>(
        &'b mut self,
        _: &'b mut Tree,
        layout: Layout<'b>,
        renderer: &Renderer,
        viewport: &Rectangle,
        translation: Vector,
    ) -> Option<overlay::Element<'b, Message, Theme, Renderer>> {
        let content = self.content.as_widget_mut();
        content.overlay(&mut self.widgets, layout, renderer, viewport, translation)
    }
}
