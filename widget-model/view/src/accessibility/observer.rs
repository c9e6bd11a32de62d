//! The wrapper of a real window's element, which publishes its tree while there is a client.
//!
//! iced lays a window out after every message, so that is when the model may have changed.
//! Scrolling and moving the caret send no message, but do ask for a frame.

use std::cell::RefCell;

use dacapo_model::{Application, NodeId};
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, overlay, renderer};
use iced::{Event, Length, Rectangle, Renderer, Size, Theme, Vector, mouse, window};

use super::connection::Connection;
use super::context::AccessContext;
use super::layout::WindowLayout;
use super::survey::{Survey, find_caret};
use super::tree::AccessTree;
use crate::app_view::AppView;
use crate::message::{Element, Message};

/// It has no state of its own, and no node in the layout.
pub(super) struct Observer<'a> {
    pub(super) content: Element<'a>,
    pub(super) connection: &'a RefCell<Connection>,
    pub(super) view: &'a AppView,
    pub(super) app: &'a dyn Application,
    pub(super) surface: NodeId,
}

impl Observer<'_> {
    /// `None` while there is no client.
    fn survey(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
    ) -> Option<WindowLayout> {
        if !self.connection.borrow().has_client() {
            return None;
        }
        let mut survey = Survey::default();
        self.operate(tree, layout, renderer, &mut survey);
        survey.layout.caret = find_caret(tree);
        Some(survey.layout)
    }

    fn publish(&self, layout: WindowLayout) {
        self.connection.borrow_mut().publish(layout, |layout| {
            let cx = AccessContext::new(self.app, &self.view.state, layout);
            AccessTree::new(self.view.views, cx, self.surface)
        });
    }
}

impl Widget<Message, Theme, Renderer> for Observer<'_> {
    fn size(&self) -> Size<Length> {
        self.content.as_widget().size()
    }

    fn tag(&self) -> tree::Tag {
        self.content.as_widget().tag()
    }

    fn state(&self) -> tree::State {
        self.content.as_widget().state()
    }

    fn children(&self) -> Vec<Tree> {
        self.content.as_widget().children()
    }

    fn diff(&self, tree: &mut Tree) {
        self.content.as_widget().diff(tree);
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let node = self.content.as_widget_mut().layout(tree, renderer, limits);
        if let Some(surveyed) = self.survey(tree, Layout::new(&node), renderer) {
            self.publish(surveyed);
        }
        node
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        let content = self.content.as_widget_mut();
        content.operate(tree, layout, renderer, operation);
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
        self.content.as_widget_mut().update(
            tree, event, layout, cursor, renderer, clipboard, shell, viewport,
        );
        let Event::Window(event) = event else { return };
        self.connection.borrow_mut().follow(event);
        if let window::Event::RedrawRequested(_) = event
            && let Some(surveyed) = self.survey(tree, layout, renderer)
        {
            let is_new = !self.connection.borrow().has_published(&surveyed);
            if is_new {
                self.publish(surveyed);
            }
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
        content.mouse_interaction(tree, layout, cursor, viewport, renderer)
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
        content.overlay(tree, layout, renderer, viewport, translation)
    }
}
