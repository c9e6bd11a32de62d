//! The outermost widget of a window: it orders input, and holds the popups.
//!
//! iced hands over input in batches that share one view and one cursor position. Here each event
//! has its own position, and once one has published a message the rest wait for the new view.

use std::collections::VecDeque;

use dacapo_model::{Key, NodeId};
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout, overlay, renderer};
use iced::keyboard::key::Named;
use iced::mouse::{self, Cursor, ScrollDelta};
use iced::time::Instant;
use iced::{Event, Length, Point, Rectangle, Renderer, Size, Theme, Vector, keyboard, window};

use super::locate::{Locate, Located};
use super::popup::Popup;
use crate::message::Message;
use crate::spot::Spot;
use crate::{Attention, Element, style};

pub(crate) struct Root<'a> {
    pub(crate) surface: NodeId,
    pub(crate) content: Element<'a>,
    pub(crate) popups: Vec<Popup<'a>>,
    /// The menu bar, which still follows the pointer while one of its menus is open.
    pub(crate) live: Option<Spot>,
    pub(crate) attention: Attention,
    pub(crate) is_blocked: bool,
    pub(crate) is_dragging: bool,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<(Event, Instant)>,
    is_stale: bool,
    is_held: bool,
    cursor: Option<Point>,
    right_press: Point,
    picked: Option<Located>,
}

/// What every widget's `update` is lent, besides its own state and the event.
struct Pass<'a, 'b> {
    layout: Layout<'a>,
    renderer: &'a Renderer,
    clipboard: &'a mut dyn Clipboard,
    shell: &'a mut Shell<'b, Message>,
}

impl<'a> Root<'a> {
    fn layers(&self) -> impl Iterator<Item = &Element<'a>> {
        std::iter::once(&self.content).chain(self.popups.iter().map(|popup| &popup.content))
    }

    fn layer_mut(&mut self, index: usize) -> &mut dyn Widget<Message, Theme, Renderer> {
        match index {
            0 => self.content.as_widget_mut(),
            _ => self.popups[index - 1].content.as_widget_mut(),
        }
    }

    /// The topmost layer under the pointer.
    fn layer_at(&self, layout: Layout<'_>, cursor: Option<Point>) -> usize {
        let is_under = |index: &usize| {
            cursor.is_some_and(|point| layout.child(*index).bounds().contains(point))
        };
        (1..=self.popups.len()).rev().find(is_under).unwrap_or(0)
    }

    fn cursor_for(&self, index: usize, state: &State, layout: Layout<'_>) -> Cursor {
        let is_reached = self.attention.is_input()
            && !self.is_blocked
            && self.layer_at(layout, state.cursor) == index;
        let is_shut_out = index == 0 && !self.popups.is_empty();
        state
            .cursor
            .filter(|_| is_reached && !is_shut_out)
            .map_or(Cursor::Unavailable, Cursor::Available)
    }

    fn find(
        &mut self,
        mut locate: Locate,
        trees: &mut [Tree],
        layouts: &[Layout<'_>],
        renderer: &Renderer,
    ) -> Option<Located> {
        for (index, layout) in layouts.iter().enumerate() {
            self.layer_mut(index)
                .operate(&mut trees[index], *layout, renderer, &mut locate);
        }
        locate.found
    }

    fn forward(
        &mut self,
        index: usize,
        trees: &mut [Tree],
        event: &Event,
        cursor: Cursor,
        pass: &mut Pass<'_, '_>,
    ) {
        let (layout, viewport) = (pass.layout.child(index), pass.layout.bounds());
        self.layer_mut(index).update(
            &mut trees[index],
            event,
            layout,
            cursor,
            pass.renderer,
            pass.clipboard,
            pass.shell,
            &viewport,
        );
    }

    fn handle(
        &mut self,
        state: &mut State,
        trees: &mut [Tree],
        event: &Event,
        pass: &mut Pass<'_, '_>,
    ) {
        match event {
            Event::Mouse(mouse::Event::CursorMoved { position }) => state.cursor = Some(*position),
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Right)) => {
                state.right_press = state.cursor.unwrap_or_default()
            }
            Event::Keyboard(keyboard::Event::ModifiersChanged(held)) => {
                pass.shell
                    .publish(Message::Modifiers(super::keyboard::modifiers(*held)));
            }
            _ => {}
        }
        match (self.attention, event) {
            // The press may be what opened the dialog. A widget that missed the release would stay held.
            (attention, Event::Mouse(mouse::Event::ButtonReleased(_)))
                if self.is_blocked || !attention.is_input() =>
            {
                self.forward(0, trees, event, Cursor::Unavailable, pass);
            }
            (Attention::None, _) => {}
            (
                Attention::Rehearsal,
                Event::Keyboard(keyboard::Event::KeyPressed {
                    key: keyboard::Key::Named(Named::Pause),
                    ..
                }),
            ) => {
                pass.shell.publish(Message::GestureEnded);
            }
            (Attention::Picking, _) => self.handle_picking(state, trees, event, pass),
            (_, Event::Mouse(mouse::Event::ButtonPressed(_))) if self.is_blocked => {
                pass.shell.publish(Message::Blocked(self.surface))
            }
            (_, Event::Keyboard(keyboard::Event::ModifiersChanged(_))) => {
                self.forward(0, trees, event, Cursor::Unavailable, pass)
            }
            _ if self.is_blocked => {}
            (_, Event::Mouse(_) | Event::Touch(_)) => {
                self.handle_pointer(state, trees, event, pass)
            }
            _ => self.handle_key(trees, event, pass),
        }
        match event {
            Event::Mouse(mouse::Event::ButtonPressed(_)) => state.is_held = true,
            Event::Mouse(mouse::Event::ButtonReleased(_)) => state.is_held = false,
            // A held button still belongs to this window, wherever it comes up.
            Event::Mouse(mouse::Event::CursorLeft) if !state.is_held => {
                (state.cursor, state.picked) = (None, None)
            }
            _ => {}
        }
    }

    fn handle_picking(
        &mut self,
        state: &mut State,
        trees: &mut [Tree],
        event: &Event,
        pass: &mut Pass<'_, '_>,
    ) {
        let layouts: Vec<_> = pass.layout.children().collect();
        state.picked = state
            .cursor
            .and_then(|point| self.find(Locate::at(point), trees, &layouts, pass.renderer));
        pass.shell.request_redraw();
        match event {
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)) => {
                pass.shell.publish(Message::Picked(Some(
                    state
                        .picked
                        .take()
                        .map_or(self.surface, |picked| picked.spot.node),
                )));
            }
            Event::Keyboard(event)
                if super::keyboard::shortcut(event).is_some_and(|keys| keys.key == Key::Escape) =>
            {
                pass.shell.publish(Message::Picked(None));
            }
            _ => {}
        }
    }

    fn handle_pointer(
        &mut self,
        state: &State,
        trees: &mut [Tree],
        event: &Event,
        pass: &mut Pass<'_, '_>,
    ) {
        let mut cursor = self.cursor_for(0, state, pass.layout);
        if !self.popups.is_empty() && self.layer_at(pass.layout, state.cursor) == 0 {
            let live = self.live.and_then(|spot| {
                self.find(
                    Locate::spot(spot),
                    trees,
                    &[pass.layout.child(0)],
                    pass.renderer,
                )
            });
            match state
                .cursor
                .filter(|point| live.is_some_and(|live| live.bounds.contains(*point)))
            {
                Some(point) => cursor = Cursor::Available(point),
                None if matches!(event, Event::Mouse(mouse::Event::ButtonPressed(_))) => {
                    return pass.shell.publish(Message::ClosePopups);
                }
                None => {}
            }
        }
        for index in (1..=self.popups.len()).rev() {
            self.forward(
                index,
                trees,
                event,
                self.cursor_for(index, state, pass.layout),
                pass,
            );
        }
        self.forward(0, trees, event, cursor, pass);
        if self.is_dragging
            && matches!(
                event,
                Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left))
            )
        {
            pass.shell.publish(Message::DragEnded);
        }
    }

    fn handle_key(&mut self, trees: &mut [Tree], event: &Event, pass: &mut Pass<'_, '_>) {
        let keys = if let Event::Keyboard(event) = event {
            super::keyboard::shortcut(event)
        } else {
            None
        };
        // A field would drop its focus on Escape, and type the letter of Alt+F.
        let is_ours = keys.is_some_and(|keys| {
            matches!(keys.key, Key::Tab | Key::Escape)
                || keys.modifiers.alt && !keys.modifiers.ctrl && !cfg!(target_os = "macos")
        });
        if !is_ours && self.popups.is_empty() {
            self.forward(0, trees, event, Cursor::Unavailable, pass);
        }
        if let (Some(keys), false) = (keys, pass.shell.is_event_captured()) {
            pass.shell.publish(Message::Key(self.surface, keys));
        }
    }
}

fn is_motion(event: &Event) -> bool {
    matches!(event, Event::Mouse(mouse::Event::CursorMoved { .. }))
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
        self.layers().map(Tree::new).collect()
    }

    fn diff(&self, tree: &mut Tree) {
        tree.state.downcast_mut::<State>().is_stale = false;
        tree.diff_children(&self.layers().map(Element::as_widget).collect::<Vec<_>>());
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let window = limits.max();
        let mut nodes =
            vec![
                self.content
                    .as_widget_mut()
                    .layout(&mut tree.children[0], renderer, limits),
            ];
        for index in 1..=self.popups.len() {
            let anchor = self.popups[index - 1].anchor;
            let below: Vec<_> = nodes.iter().map(Layout::new).collect();
            let found = anchor.spot().and_then(|spot| {
                self.find(Locate::spot(spot), &mut tree.children, &below, renderer)
            });
            let pointer =
                Rectangle::new(tree.state.downcast_ref::<State>().right_press, Size::ZERO);
            let at = found.map_or(pointer, |found| found.bounds);
            let node = self.layer_mut(index).layout(
                &mut tree.children[index],
                renderer,
                &anchor.limits(at, window),
            );
            let position = anchor.place(at, node.size(), window);
            nodes.push(node.move_to(position));
        }
        layout::Node::with_children(window, nodes)
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        for (index, layout) in layout.children().enumerate() {
            self.layer_mut(index)
                .operate(&mut tree.children[index], layout, renderer, operation);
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
        let (state, trees) = (tree.state.downcast_mut::<State>(), &mut tree.children);
        if !matches!(event, Event::Window(_)) {
            // Motion that the application is too busy to see is thinned before it sees any of it.
            if is_motion(event)
                && state.waiting.len() > 1
                && state
                    .waiting
                    .iter()
                    .rev()
                    .take(2)
                    .all(|(event, _)| is_motion(event))
            {
                state.waiting.pop_back();
            }
            let event = match *event {
                // winit reports a notch from XTEST twice: when its button goes down, and when it comes up.
                Event::Mouse(mouse::Event::WheelScrolled {
                    delta: ScrollDelta::Lines { x, y },
                }) if self.attention == Attention::Rehearsal => {
                    Event::Mouse(mouse::Event::WheelScrolled {
                        delta: ScrollDelta::Lines { x, y: y / 2.0 },
                    })
                }
                _ => event.clone(),
            };
            state.waiting.push_back((event, Instant::now()));
        }
        while !state.is_stale
            && let Some((event, arrived)) = state.waiting.pop_front()
        {
            let mut messages = Vec::new();
            let mut own = Shell::new(&mut messages);
            self.handle(
                state,
                trees,
                &event,
                &mut Pass {
                    layout,
                    renderer,
                    clipboard,
                    shell: &mut own,
                },
            );
            state.is_stale = !own.is_empty();
            shell.merge(own, |message| match message {
                Message::Rows(spot, event, _) => Message::Rows(spot, event, Some(arrived)),
                other => other,
            });
        }
        if !state.waiting.is_empty() {
            shell.request_redraw();
        }
        if let Event::Window(change) = event {
            use window::Event::{CloseRequested, Moved, Opened, Resized, Unfocused};
            if matches!(
                change,
                Opened { .. } | Moved(_) | Resized(_) | CloseRequested | Unfocused
            ) {
                shell.publish(Message::Window(self.surface, change.clone()));
            }
            for index in 0..trees.len() {
                let cursor = self.cursor_for(index, state, layout);
                self.forward(
                    index,
                    trees,
                    event,
                    cursor,
                    &mut Pass {
                        layout,
                        renderer,
                        clipboard,
                        shell,
                    },
                );
            }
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
        let state = tree.state.downcast_ref::<State>();
        let index = self.layer_at(layout, state.cursor);
        let (layer, cursor) = (
            self.layers().nth(index).unwrap_or(&self.content),
            self.cursor_for(index, state, layout),
        );
        match self.attention {
            Attention::Picking => mouse::Interaction::Crosshair,
            _ if self.is_dragging => mouse::Interaction::Grabbing,
            _ => layer.as_widget().mouse_interaction(
                &tree.children[index],
                layout.child(index),
                cursor,
                viewport,
                renderer,
            ),
        }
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
        for (index, (layer, own)) in self.layers().zip(layout.children()).enumerate() {
            let cursor = self.cursor_for(index, state, layout);
            let draw = |renderer: &mut Renderer| {
                layer.as_widget().draw(
                    &tree.children[index],
                    renderer,
                    theme,
                    defaults,
                    own,
                    cursor,
                    viewport,
                );
            };
            // The software renderer clears a mask of the whole window for each layer.
            if index == 0 {
                draw(renderer)
            } else {
                renderer.with_layer(*viewport, draw)
            }
        }
        if let (Attention::Picking, Some(picked)) = (self.attention, state.picked) {
            let danger = style::colours(theme).danger;
            let quad = renderer::Quad {
                bounds: picked.bounds.expand(2),
                border: style::outline(danger).width(2),
                ..Default::default()
            };
            renderer.with_layer(*viewport, |renderer| {
                renderer.fill_quad(quad, danger.scale_alpha(0.15))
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
        let is_reached = self.popups.is_empty() && self.attention.is_input() && !self.is_blocked;
        let content = self.content.as_widget_mut();
        is_reached.then(|| {
            content.overlay(
                &mut tree.children[0],
                layout.child(0),
                renderer,
                viewport,
                translation,
            )
        })?
    }
}
