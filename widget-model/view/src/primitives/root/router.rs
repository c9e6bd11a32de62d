//! Decides where one event goes: to a layer, into a message, or nowhere.

use dacapo_model::{Key, NodeId, Shortcut};
use iced::advanced::widget::Tree;
use iced::advanced::{Clipboard, Layout, Shell};
use iced::keyboard::key::Named;
use iced::mouse::{self, Button, Cursor};
use iced::{Event, Point, Renderer, keyboard, window};

use super::layers::{CONTENT, Layers};
use crate::hit_target::HitTarget;
use crate::key_press::{KeyPress, without_command_text};
use crate::keyboard::modifiers_from_iced;
use crate::message::Message;
use crate::primitives::locate::{Locate, Located};
use crate::recipient::Interactivity;

/// What a window does with input at present.
#[derive(Clone, Copy)]
pub(crate) struct InputMode {
    pub(crate) surface: NodeId,
    pub(crate) interactivity: Interactivity,
    /// A modal surface keeps input from this one.
    pub(crate) is_blocked: bool,
    pub(crate) is_dragging: bool,
    /// The bar of the menu that is open. It still follows the pointer, unlike the other content.
    pub(crate) menu_bar: Option<HitTarget>,
}

impl InputMode {
    /// Whether the mouse and the keyboard work this window's widgets.
    pub(super) fn reaches_widgets(self) -> bool {
        self.interactivity.is_input() && !self.is_blocked
    }
}

/// The pointer, as of the last event that was routed.
#[derive(Default)]
pub(super) struct PointerTracker {
    pub(super) position: Option<Point>,
    is_button_held: bool,
    /// Where the right button last went down.
    pub(super) right_press: Point,
    /// While picking, the target that a click would pick.
    pub(super) candidate: Option<Located>,
}

impl PointerTracker {
    /// The cursor as one layer sees it. Only the topmost under the pointer does, and the content
    /// never while a popup is open.
    pub(super) fn cursor_for(
        &self,
        index: usize,
        layers: &Layers<'_>,
        mode: InputMode,
        layout: Layout<'_>,
    ) -> Cursor {
        let is_topmost = layers.index_at(layout, self.position) == index;
        let is_shut_out = index == CONTENT && layers.has_popups();
        match self.position {
            Some(point) if mode.reaches_widgets() && is_topmost && !is_shut_out => {
                Cursor::Available(point)
            }
            _ => Cursor::Unavailable,
        }
    }

    fn track(&mut self, event: mouse::Event) {
        match event {
            mouse::Event::CursorMoved { position } => self.position = Some(position),
            mouse::Event::ButtonPressed(button) => {
                self.is_button_held = true;
                if button == Button::Right {
                    self.right_press = self.position.unwrap_or_default();
                }
            }
            mouse::Event::ButtonReleased(_) => self.is_button_held = false,
            _ => {}
        }
    }

    fn leave_window(&mut self) {
        // A held button still belongs to this window, wherever it comes up.
        if !self.is_button_held {
            self.position = None;
            self.candidate = None;
        }
    }
}

/// All that is borrowed to route an event.
pub(super) struct Router<'r, 'a, 's> {
    pub(super) layers: &'r mut Layers<'a>,
    pub(super) mode: InputMode,
    pub(super) pointer: &'r mut PointerTracker,
    pub(super) trees: &'r mut [Tree],
    pub(super) layout: Layout<'r>,
    pub(super) renderer: &'r Renderer,
    pub(super) clipboard: &'r mut dyn Clipboard,
    pub(super) shell: &'r mut Shell<'s, Message>,
}

impl Router<'_, '_, '_> {
    /// An event of the mouse, the keyboard or a touch screen.
    pub(super) fn route_input(&mut self, event: &Event) {
        match event {
            Event::Mouse(event) => self.pointer.track(*event),
            // Even a window that takes no input must know which keys are held once it does.
            Event::Keyboard(keyboard::Event::ModifiersChanged(held)) => {
                let modifiers = modifiers_from_iced(*held);
                self.shell.publish(Message::Modifiers(modifiers));
            }
            _ => {}
        }
        self.route_by_attention(event);
        if matches!(event, Event::Mouse(mouse::Event::CursorLeft)) {
            self.pointer.leave_window();
        }
    }

    /// An event of the window itself, which every layer gets.
    pub(super) fn route_window_event(&mut self, event: &Event, change: &window::Event) {
        use window::Event::{CloseRequested, Focused, Moved, Opened, Resized, Unfocused};
        if let Opened { .. } | Moved(_) | Resized(_) | CloseRequested | Focused | Unfocused = change
        {
            let message = Message::Window(self.mode.surface, change.clone());
            self.shell.publish(message);
        }
        for index in 0..self.trees.len() {
            self.forward(index, event, self.cursor_for(index));
        }
    }

    fn route_by_attention(&mut self, event: &Event) {
        // The press may be what opened a dialog. A widget that missed the release would stay held.
        let is_release = matches!(event, Event::Mouse(mouse::Event::ButtonReleased(_)));
        if is_release && !self.mode.reaches_widgets() {
            self.forward(CONTENT, event, Cursor::Unavailable);
            return;
        }
        match self.mode.interactivity {
            Interactivity::None => {}
            Interactivity::Picking => self.pick(event),
            Interactivity::Rehearsal if is_pause_key(event) => {
                self.shell.publish(Message::GestureEnded);
            }
            Interactivity::Input | Interactivity::Rehearsal => self.route_to_widgets(event),
        }
    }

    fn route_to_widgets(&mut self, event: &Event) {
        if let Event::Keyboard(keyboard::Event::ModifiersChanged(_)) = event {
            self.forward(CONTENT, event, Cursor::Unavailable);
        } else if self.mode.is_blocked {
            if is_press(event) {
                self.shell.publish(Message::Blocked(self.mode.surface));
            }
        } else if let Event::Mouse(_) | Event::Touch(_) = event {
            self.route_pointer(event);
        } else {
            self.route_key(event);
        }
    }

    fn pick(&mut self, event: &Event) {
        let layouts: Vec<_> = self.layout.children().collect();
        self.pointer.candidate = match self.pointer.position {
            Some(point) => self.locate(Locate::at(point), &layouts),
            None => None,
        };
        self.shell.request_redraw();
        if let Event::Mouse(mouse::Event::ButtonPressed(Button::Left)) = event {
            let picked = match self.pointer.candidate.take() {
                Some(candidate) => candidate.target.node,
                None => self.mode.surface,
            };
            self.shell.publish(Message::Picked(Some(picked)));
        } else if KeyPress::of(event).is_some_and(|press| press.keys.key == Key::Escape) {
            self.shell.publish(Message::Picked(None));
        }
    }

    fn route_pointer(&mut self, event: &Event) {
        let mut content_cursor = self.cursor_for(CONTENT);
        let is_outside_popups = self.layers.has_popups()
            && self.layers.index_at(self.layout, self.pointer.position) == CONTENT;
        if is_outside_popups {
            if let Some(point) = self.position_on_menu_bar() {
                content_cursor = Cursor::Available(point);
            } else if is_press(event) {
                self.shell.publish(Message::ClosePopups);
                return;
            }
        }
        for index in self.layers.popups_from_top() {
            self.forward(index, event, self.cursor_for(index));
        }
        self.forward(CONTENT, event, content_cursor);
        // After the content, which may have taken the release as a drop.
        if self.mode.is_dragging
            && let Event::Mouse(mouse::Event::ButtonReleased(Button::Left)) = event
        {
            self.shell.publish(Message::DragEnded);
        }
    }

    fn route_key(&mut self, event: &Event) {
        let press = KeyPress::of(event);
        let is_for_fields = press.is_none_or(|press| !bypasses_fields(press.keys));
        if is_for_fields && !self.layers.has_popups() {
            self.forward(CONTENT, &without_command_text(event), Cursor::Unavailable);
        }
        if !self.shell.is_event_captured()
            && let Some(press) = press
        {
            self.shell.publish(Message::Key(self.mode.surface, press));
        }
    }

    fn position_on_menu_bar(&mut self) -> Option<Point> {
        let point = self.pointer.position?;
        let content = [self.layout.child(CONTENT)];
        let bar = self.locate(Locate::target(self.mode.menu_bar?), &content)?;
        bar.bounds.contains(point).then_some(point)
    }

    fn locate(&mut self, locate: Locate, layouts: &[Layout<'_>]) -> Option<Located> {
        self.layers
            .locate(locate, self.trees, layouts, self.renderer)
    }

    fn cursor_for(&self, index: usize) -> Cursor {
        self.pointer
            .cursor_for(index, self.layers, self.mode, self.layout)
    }

    fn forward(&mut self, index: usize, event: &Event, cursor: Cursor) {
        let viewport = self.layout.bounds();
        self.layers.get_mut(index).update(
            &mut self.trees[index],
            event,
            self.layout.child(index),
            cursor,
            self.renderer,
            self.clipboard,
            self.shell,
            &viewport,
        );
    }
}

/// A field would drop its focus on Escape, and type the letter of Alt+F. But Ctrl with Alt is how
/// some systems report AltGr, and on macOS Alt alone composes characters.
fn bypasses_fields(keys: Shortcut) -> bool {
    let is_menu_key = keys.modifiers.alt && !keys.modifiers.ctrl && !cfg!(target_os = "macos");
    is_menu_key || matches!(keys.key, Key::Tab | Key::Escape)
}

fn is_press(event: &Event) -> bool {
    matches!(event, Event::Mouse(mouse::Event::ButtonPressed(_)))
}

fn is_pause_key(event: &Event) -> bool {
    let Event::Keyboard(keyboard::Event::KeyPressed { key, .. }) = event else {
        return false;
    };
    *key == keyboard::Key::Named(Named::Pause)
}
