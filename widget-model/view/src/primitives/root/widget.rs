//! [`Root`] as a widget of iced.

use std::cell::RefCell;

use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout, overlay, renderer};
use iced::mouse::{self, Cursor, ScrollDelta};
use iced::time::Instant;
use iced::{Event, Length, Rectangle, Renderer, Size, Theme, Vector};

use super::layers::{CONTENT, Layers};
use super::queue::{EventQueue, never_pastes};
use super::router::{InputMode, PointerTracker, Router};
use crate::held_key::HeldKey;
use crate::message::{Element, Message};
use crate::primitives::repaint::Repaint;
use crate::recipient::Interactivity;
use crate::style;

pub(crate) struct Root<'a> {
    pub(crate) layers: Layers<'a>,
    pub(crate) mode: InputMode,
    pub(crate) held_key: &'a RefCell<HeldKey>,
    pub(crate) repaint: Repaint,
}

#[derive(Default)]
struct State {
    queue: EventQueue,
    pointer: PointerTracker,
}

impl Root<'_> {
    /// Lays the window out, and takes the events that wait until one gives messages. It takes none
    /// that could read the clipboard.
    pub(crate) fn work_off(
        &mut self,
        tree: &mut Tree,
        size: Size,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
    ) -> Vec<Message> {
        tree.diff(self as &dyn Widget<Message, Theme, Renderer>);
        let node = self.layout(tree, renderer, &layout::Limits::new(Size::ZERO, size));
        let layout = Layout::new(&node);
        let mut messages = Vec::new();
        let mut shell = Shell::new(&mut messages);
        self.route_queued(tree, layout, renderer, clipboard, &mut shell, never_pastes);
        messages
    }

    fn route_queued(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        may_take: fn(&Event) -> bool,
    ) {
        let state = tree.state.downcast_mut::<State>();
        while let Some((event, arrived)) = state.queue.pop(may_take) {
            // A shell of its own tells whether this very event published or was captured.
            let mut messages = Vec::new();
            let mut event_shell = Shell::new(&mut messages);
            let mut router = Router {
                layers: &mut self.layers,
                mode: self.mode,
                pointer: &mut state.pointer,
                trees: &mut tree.children,
                layout,
                renderer,
                clipboard,
                shell: &mut event_shell,
            };
            router.route_input(&event);
            state.queue.is_view_stale = !event_shell.is_empty();
            shell.merge(event_shell, |message| with_arrival(message, arrived));
        }
    }

    fn cursor_for(&self, index: usize, state: &State, layout: Layout<'_>) -> Cursor {
        state
            .pointer
            .cursor_for(index, &self.layers, self.mode, layout)
    }

    /// winit reports a notch from XTEST twice: when its button goes down, and when it comes up.
    fn with_synthetic_wheel_halved(&self, event: &Event) -> Event {
        if self.mode.interactivity == Interactivity::Rehearsal
            && let Event::Mouse(mouse::Event::WheelScrolled { delta }) = *event
            && let ScrollDelta::Lines { x, y } = delta
        {
            let delta = ScrollDelta::Lines { x, y: y / 2.0 };
            return Event::Mouse(mouse::Event::WheelScrolled { delta });
        }
        event.clone()
    }
}

impl Widget<Message, Theme, Renderer> for Root<'_> {
    fn size(&self) -> Size<Length> {
        Size::new(Length::Fill, Length::Fill)
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    fn children(&self) -> Vec<Tree> {
        self.layers.iter().map(Tree::new).collect()
    }

    fn diff(&self, tree: &mut Tree) {
        // iced diffs only when the view has been built anew.
        let queue = &mut tree.state.downcast_mut::<State>().queue;
        queue.is_view_stale = false;
        queue.is_announced = false;
        let layers: Vec<_> = self.layers.iter().map(Element::as_widget).collect();
        tree.diff_children(&layers);
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let right_press = tree.state.downcast_ref::<State>().pointer.right_press;
        self.layers
            .layout(&mut tree.children, renderer, limits, right_press)
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        for (index, layout) in layout.children().enumerate() {
            let layer = self.layers.get_mut(index);
            layer.operate(&mut tree.children[index], layout, renderer, operation);
        }
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        _: Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        _: &Rectangle,
    ) {
        let state = tree.state.downcast_mut::<State>();
        if !matches!(event, Event::Window(_)) {
            let event = self.with_synthetic_wheel_halved(event);
            for event in self.held_key.borrow_mut().filter(self.mode.surface, event) {
                state.queue.push(event);
            }
        }

        self.route_queued(tree, layout, renderer, clipboard, shell, |_| true);

        let state = tree.state.downcast_mut::<State>();
        // What is not worked off before the frame comes back here with the frame's event.
        if !state.queue.is_empty() {
            shell.request_redraw();
            if !std::mem::replace(&mut state.queue.is_announced, true) {
                shell.publish(Message::Backlog(self.mode.surface));
            }
        }

        if let Event::Window(change) = event {
            let mut router = Router {
                layers: &mut self.layers,
                mode: self.mode,
                pointer: &mut state.pointer,
                trees: &mut tree.children,
                layout,
                renderer,
                clipboard,
                shell,
            };
            router.route_window_event(event, change);
        }
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        _: Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        if self.mode.interactivity == Interactivity::Picking {
            return mouse::Interaction::Crosshair;
        }
        if self.mode.is_dragging {
            return mouse::Interaction::Grabbing;
        }
        let state = tree.state.downcast_ref::<State>();
        let index = self.layers.index_at(layout, state.pointer.position);
        self.layers.get(index).mouse_interaction(
            &tree.children[index],
            layout.child(index),
            self.cursor_for(index, state, layout),
            viewport,
            renderer,
        )
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        defaults: &renderer::Style,
        layout: Layout<'_>,
        _: Cursor,
        viewport: &Rectangle,
    ) {
        let state = tree.state.downcast_ref::<State>();
        self.repaint.begin_frame(renderer, viewport.size());
        for (index, layer_layout) in layout.children().enumerate() {
            let draw = |renderer: &mut Renderer| {
                self.layers.get(index).draw(
                    &tree.children[index],
                    renderer,
                    theme,
                    defaults,
                    layer_layout,
                    self.cursor_for(index, state, layout),
                    viewport,
                );
            };
            // The software renderer clears a mask of the whole window for each of its layers, so
            // the content is spared one.
            if index == CONTENT {
                draw(renderer);
            } else {
                renderer.with_layer(*viewport, draw);
            }
        }
        if self.mode.interactivity == Interactivity::Picking
            && let Some(candidate) = state.pointer.candidate
        {
            renderer.with_layer(*viewport, |renderer| {
                highlight(renderer, theme, candidate.bounds);
            });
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
        // An overlay gets its events from iced directly, past the router.
        if self.layers.has_popups() || !self.mode.reaches_widgets() {
            return None;
        }
        self.layers.content.as_widget_mut().overlay(
            &mut tree.children[CONTENT],
            layout.child(CONTENT),
            renderer,
            viewport,
            translation,
        )
    }
}

fn with_arrival(message: Message, arrived: Instant) -> Message {
    match message {
        Message::Rows(target, event, _) => Message::Rows(target, event, Some(arrived)),
        other => other,
    }
}

/// Shows which target a click would pick.
fn highlight(renderer: &mut Renderer, theme: &Theme, bounds: Rectangle) {
    let colour = style::colours(theme).danger;
    let quad = renderer::Quad {
        bounds: bounds.expand(2),
        border: style::outline(colour).width(2),
        ..Default::default()
    };
    renderer.fill_quad(quad, colour.scale_alpha(0.15));
}
