//! A one-line field that takes any text.
//!
//! Right-to-left text stands at the right, and the arrow keys follow its direction.

use iced::advanced::mouse::{Click, click};
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::keyboard::key::Named;
use iced::keyboard::{self, Key, Modifiers};
use iced::widget::text_input::{self, TextInput, Value};
use iced::{Event, Length, Point, Rectangle, Renderer, Size, Theme, alignment, mouse};
use unicode_segmentation::UnicodeSegmentation;

use super::paragraph::Paragraph;
use super::renderer::FieldRenderer;
use super::stand_ins::is_right_to_left;
use crate::message::{Element, Message};
use crate::style::text_width;

type Inner<'a> = TextInput<'a, Message, Theme, FieldRenderer>;

/// The state of a [`LineField`] in iced's tree.
pub(crate) type LineState = text_input::State<Paragraph>;

pub(crate) struct LineField<'a> {
    input: Inner<'a>,
    text: String,
    is_right_to_left: bool,
}

/// The last press that iced has seen. It is the state of the field's only child.
struct LastClick(Option<Click>);

impl<'a> LineField<'a> {
    pub(crate) fn new(placeholder: &str, text: &str) -> Self {
        let shown = if text.is_empty() { placeholder } else { text };
        let field = Self {
            input: TextInput::new(placeholder, text),
            text: text.to_owned(),
            is_right_to_left: false,
        };
        field.directed(is_right_to_left(shown))
    }

    /// Sets iced's own options.
    pub(crate) fn with(mut self, options: impl FnOnce(Inner<'a>) -> Inner<'a>) -> Self {
        self.input = options(self.input);
        self
    }

    pub(crate) fn width(self, width: impl Into<Length>) -> Self {
        self.with(|input| input.width(width))
    }

    /// Shows dots, which do not tell the direction of what they hide.
    pub(crate) fn secure(self, is_secure: bool) -> Self {
        let is_right_to_left = self.is_right_to_left && (!is_secure || self.text.is_empty());
        self.with(|input| input.secure(is_secure))
            .directed(is_right_to_left)
    }

    fn directed(mut self, is_right_to_left: bool) -> Self {
        self.is_right_to_left = is_right_to_left;
        let side = if is_right_to_left {
            alignment::Horizontal::Right
        } else {
            alignment::Horizontal::Left
        };
        self.with(|input| input.align_x(side))
    }

    /// iced takes any press left of the text for one at its start, so it is moved onto the text.
    fn cursor_on_text(&self, cursor: mouse::Cursor, layout: Layout<'_>) -> mouse::Cursor {
        let Some(point) = cursor.position_over(layout.bounds()) else {
            return cursor;
        };
        let room = layout.child(0).bounds();
        let left = room.x + (room.width - text_width(&self.text)).max(0.0);
        mouse::Cursor::Available(Point::new(point.x.max(left + 1.0), point.y))
    }

    /// Whether a grapheme ends in a space, as after the Arabic number sign. iced then counts one
    /// too many on its way to the start of a word, and overflows.
    fn has_miscounted_words(&self) -> bool {
        let ends_in_space = |grapheme: &str| {
            grapheme.ends_with(char::is_whitespace) && !grapheme.starts_with(char::is_whitespace)
        };
        !self.text.is_ascii() && self.text.graphemes(true).any(ends_in_space)
    }

    /// What iced is told in place of an event.
    fn translate(&self, event: &Event) -> Vec<Event> {
        let mut event = event.clone();
        let Event::Keyboard(keyboard::Event::KeyPressed {
            key,
            modified_key,
            modifiers,
            ..
        }) = &mut event
        else {
            return vec![event];
        };
        if self.is_right_to_left {
            mirror(key);
            mirror(modified_key);
        }
        let held = *modifiers;
        let goes_back = matches!(key, Key::Named(Named::ArrowLeft | Named::Backspace));
        if goes_back && held.jump() && self.has_miscounted_words() {
            let hold = |held| Event::Keyboard(keyboard::Event::ModifiersChanged(held));
            return vec![hold(held & Modifiers::SHIFT), event, hold(held)];
        }
        vec![event]
    }
}

fn mirror(key: &mut Key) {
    match key {
        Key::Named(Named::ArrowLeft) => *key = Key::Named(Named::ArrowRight),
        Key::Named(Named::ArrowRight) => *key = Key::Named(Named::ArrowLeft),
        _ => {}
    }
}

/// Notes a press, unless it is the second of a double click.
fn is_double_click(tree: &mut Tree, point: Point) -> bool {
    let LastClick(last) = tree.children[0].state.downcast_mut();
    let click = Click::new(point, mouse::Button::Left, *last);
    if click.kind() == click::Kind::Double {
        return true;
    }
    *last = Some(click);
    false
}

impl<'a> From<LineField<'a>> for Element<'a> {
    fn from(field: LineField<'a>) -> Self {
        Self::new(field)
    }
}

impl Widget<Message, Theme, Renderer> for LineField<'_> {
    fn size(&self) -> Size<Length> {
        Widget::size(&self.input)
    }

    fn tag(&self) -> tree::Tag {
        self.input.tag()
    }

    fn state(&self) -> tree::State {
        self.input.state()
    }

    fn children(&self) -> Vec<Tree> {
        let state = tree::State::new(LastClick(None));
        vec![Tree {
            state,
            ..Tree::empty()
        }]
    }

    fn diff(&self, tree: &mut Tree) {
        self.input.diff(tree);
    }

    fn layout(&mut self, tree: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        Widget::layout(&mut self.input, tree, &FieldRenderer::default(), limits)
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        _: &Renderer,
        operation: &mut dyn Operation,
    ) {
        let renderer = FieldRenderer::default();
        self.input.operate(tree, layout, &renderer, operation);
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        mut cursor: mouse::Cursor,
        _: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        viewport: &Rectangle,
    ) {
        if *event == Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)) {
            if self.is_right_to_left {
                cursor = self.cursor_on_text(cursor, layout);
            }
            if let Some(point) = cursor.position_over(layout.bounds())
                && self.has_miscounted_words()
                && is_double_click(tree, point)
            {
                tree.state.downcast_mut::<LineState>().select_all();
                shell.capture_event();
                shell.request_redraw();
                return;
            }
        }
        let renderer = FieldRenderer::default();
        for event in self.translate(event) {
            self.input.update(
                tree, &event, layout, cursor, &renderer, clipboard, shell, viewport,
            );
        }
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
        _: &Renderer,
    ) -> mouse::Interaction {
        let renderer = FieldRenderer::default();
        self.input
            .mouse_interaction(tree, layout, cursor, viewport, &renderer)
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let state = tree.state.downcast_ref::<LineState>();
        let mut selection = None;
        if state.is_focused() {
            let ends = state.cursor().selection(&Value::new(&self.text));
            selection = ends.map(|(start, end)| start..end);
        }
        let mut noted = FieldRenderer::for_line(selection, !state.is_focused());
        self.input
            .draw(tree, &mut noted, theme, layout, cursor, None, viewport);
        noted.draw_into(renderer);
    }
}
