//! [`TextField`] as a widget of iced.

use std::cell::Cell;
use std::mem;

use iced::advanced::clipboard::Kind;
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::keyboard::key::Named;
use iced::keyboard::{self, Modifiers};
use iced::mouse::{self, Button, Cursor};
use iced::{Event, Length, Point, Rectangle, Renderer, Size, Theme};

use super::editor::{FieldText, InnerEditor};
use crate::editing::{EditCommand, EditMenu, FieldAccess, FieldRequest};
use crate::hit_target::HitTarget;
use crate::key_press::{KeyPress, is_command};
use crate::keyboard::{Handled, context_menu_keys};
use crate::message::{Element, Message};
use crate::primitives::popup::Anchor;

/// X11 and Wayland have one. Elsewhere the middle button does nothing in a field.
const HAS_PRIMARY_SELECTION: bool = cfg!(all(unix, not(target_os = "macos")));

pub(crate) struct TextField<'a> {
    pub(crate) target: HitTarget,
    pub(crate) text: FieldText<'a>,
    pub(crate) access: FieldAccess,
    pub(crate) is_focused: bool,
    /// The application has given the field no menu of its own.
    pub(crate) offers_menu: bool,
    pub(crate) is_shift_held: bool,
    /// Shared by all fields. The one that it is for takes it.
    pub(crate) request: &'a Cell<Option<(HitTarget, FieldRequest)>>,
    pub(crate) content: Element<'a>,
}

#[derive(Default)]
struct State {
    /// The left button went down here, and has not come up.
    is_selecting: bool,
    /// The person has just selected. An editor of several lines shows that only in the next view.
    owes_primary: bool,
}

/// One event, on its way through a field.
struct Handler<'r, 'a, 's> {
    editor: InnerEditor<'r, 'a, 's>,
    state: &'r mut State,
    target: HitTarget,
    is_focused: bool,
    offers_menu: bool,
    is_shift_held: bool,
}

impl Handler<'_, '_, '_> {
    fn serve(&mut self, request: FieldRequest) {
        match request {
            FieldRequest::Run(command) => self.run(command),
            FieldRequest::MoveCaret(offset) => self.editor.move_caret(offset),
        }
    }

    fn handle(&mut self, event: &Event, cursor: Cursor) {
        let handled = match event {
            Event::Mouse(mouse::Event::ButtonPressed(button)) => {
                match cursor.position_over(self.editor.layout.bounds()) {
                    Some(point) => self.press(*button, point),
                    // iced's editor would drop its selection, even for a click in its own menu.
                    None => return,
                }
            }
            Event::Mouse(mouse::Event::ButtonReleased(Button::Left)) => {
                if mem::take(&mut self.state.is_selecting) {
                    self.note_selection();
                }
                Handled::No
            }
            Event::Keyboard(keyboard::Event::KeyPressed {
                modified_key,
                modifiers,
                ..
            }) if self.is_focused => {
                let handled = self.key(event, modified_key, *modifiers);
                if handled == Handled::No && is_for_window(event, modified_key) {
                    return;
                }
                handled
            }
            _ => Handled::No,
        };
        match handled {
            Handled::Yes => self.editor.shell.capture_event(),
            Handled::No => self.editor.send(event, cursor),
        }
    }

    fn press(&mut self, button: Button, point: Point) -> Handled {
        match button {
            Button::Left => {
                self.state.is_selecting = true;
                return Handled::No;
            }
            Button::Middle if HAS_PRIMARY_SELECTION && self.editor.access.can_write() => {
                self.focus_at(point);
                self.editor.paste(Kind::Primary);
            }
            // With Shift, the click is left to the menu of what the field is in.
            Button::Right if self.offers_menu && !self.is_shift_held => {
                let keeps_selection = self.is_focused && self.editor.has_selection();
                if !keeps_selection {
                    self.focus_at(point);
                }
                self.open_menu(keeps_selection, Anchor::Pointer);
            }
            _ => return Handled::No,
        }
        Handled::Yes
    }

    fn key(&mut self, event: &Event, key: &keyboard::Key, held: Modifiers) -> Handled {
        let keys = KeyPress::of(event).map(|press| press.keys);
        if keys == Some(context_menu_keys()) && self.offers_menu {
            let has_selection = self.editor.has_selection();
            self.open_menu(has_selection, Anchor::Below(self.target));
            return Handled::Yes;
        }
        let can_copy = self.editor.access.can_copy();
        let command = match key {
            keyboard::Key::Named(Named::Insert) if held == Modifiers::SHIFT => EditCommand::Paste,
            keyboard::Key::Named(Named::Insert) if held == Modifiers::CTRL => EditCommand::Copy,
            keyboard::Key::Named(Named::Delete)
                if held == Modifiers::SHIFT && can_copy && self.editor.has_selection() =>
            {
                EditCommand::Cut
            }
            keyboard::Key::Named(named) => {
                if held.shift() && moves_caret(*named) {
                    self.note_selection();
                }
                return Handled::No;
            }
            _ => match keys.and_then(EditCommand::for_keys) {
                // Those two may be the application's, which is not known here.
                None | Some(EditCommand::Undo | EditCommand::Redo) => return Handled::No,
                Some(command) => command,
            },
        };
        self.run(command);
        Handled::Yes
    }

    fn run(&mut self, command: EditCommand) {
        self.editor.run(command);
        if command == EditCommand::SelectAll {
            self.note_selection();
        }
    }

    fn note_selection(&mut self) {
        self.state.owes_primary = HAS_PRIMARY_SELECTION;
        self.editor.shell.request_redraw();
    }

    fn focus_at(&mut self, point: Point) {
        self.editor.shell.publish(Message::Focus(self.target));
        self.editor.place_caret(point);
    }

    fn open_menu(&mut self, has_selection: bool, anchor: Anchor) {
        let menu = EditMenu {
            access: self.editor.access,
            has_selection,
            can_undo: false,
            can_redo: false,
        };
        let message = Message::OpenEditMenu(self.target, menu, anchor);
        self.editor.shell.publish(message);
    }
}

/// Whether it is a shortcut that iced's editor must not see. That would take Ctrl+Shift+C for
/// Ctrl+C, and break the line at Ctrl+Enter.
fn is_for_window(event: &Event, key: &keyboard::Key) -> bool {
    let edits_by_words = match key {
        keyboard::Key::Named(Named::Backspace | Named::Delete) => true,
        keyboard::Key::Named(Named::PageUp | Named::PageDown) => false,
        keyboard::Key::Named(named) => moves_caret(*named),
        _ => false,
    };
    is_command(event) && !edits_by_words
}

fn moves_caret(key: Named) -> bool {
    use Named::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, End, Home, PageDown, PageUp};
    matches!(
        key,
        ArrowLeft | ArrowRight | ArrowUp | ArrowDown | Home | End | PageUp | PageDown
    )
}

impl Widget<Message, Theme, Renderer> for TextField<'_> {
    fn size(&self) -> Size<Length> {
        self.content.as_widget().size()
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.content)]
    }

    fn diff(&self, tree: &mut Tree) {
        tree.children[0].diff(&self.content);
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let content = self.content.as_widget_mut();
        content.layout(&mut tree.children[0], renderer, limits)
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        let content = self.content.as_widget_mut();
        content.operate(&mut tree.children[0], layout, renderer, operation);
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        viewport: &Rectangle,
    ) {
        let mut handler = Handler {
            editor: InnerEditor {
                node: self.target.node,
                text: &self.text,
                access: self.access,
                element: &mut self.content,
                tree: &mut tree.children[0],
                layout,
                renderer,
                clipboard,
                shell,
                viewport,
            },
            state: tree.state.downcast_mut(),
            target: self.target,
            is_focused: self.is_focused,
            offers_menu: self.offers_menu,
            is_shift_held: self.is_shift_held,
        };
        if mem::take(&mut handler.state.owes_primary) {
            handler.editor.copy(Kind::Primary);
        }
        if let Some((target, request)) = self.request.get()
            && target.node == self.target.node
        {
            self.request.set(None);
            handler.serve(request);
        }
        handler.handle(event, cursor);
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        let content = self.content.as_widget();
        content.mouse_interaction(&tree.children[0], layout, cursor, viewport, renderer)
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        defaults: &renderer::Style,
        layout: Layout<'_>,
        cursor: Cursor,
        viewport: &Rectangle,
    ) {
        let child = &tree.children[0];
        let content = self.content.as_widget();
        content.draw(child, renderer, theme, defaults, layout, cursor, viewport);
    }
}
