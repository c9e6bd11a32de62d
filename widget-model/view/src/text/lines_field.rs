//! A field of several lines that takes any text.

use iced::advanced::text::highlighter::PlainText;
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::widget::{TextEditor, text_editor};
use iced::{Event, Length, Rectangle, Renderer, Size, Theme, mouse};

use super::renderer::FieldRenderer;
use crate::message::{Element, Message};

/// The text of a field of several lines, with its caret and selection.
pub(crate) type Lines = text_editor::Content<FieldRenderer>;

type Inner<'a> = TextEditor<'a, PlainText, Message, Theme, FieldRenderer>;

/// The element of an editor that shows some [`Lines`].
pub(crate) fn lines_field(editor: Inner<'_>) -> Element<'_> {
    Element::new(LinesField(editor))
}

struct LinesField<'a>(Inner<'a>);

impl Widget<Message, Theme, Renderer> for LinesField<'_> {
    fn size(&self) -> Size<Length> {
        Widget::size(&self.0)
    }

    fn tag(&self) -> tree::Tag {
        self.0.tag()
    }

    fn state(&self) -> tree::State {
        self.0.state()
    }

    fn layout(&mut self, tree: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        self.0.layout(tree, &FieldRenderer::default(), limits)
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        _: &Renderer,
        operation: &mut dyn Operation,
    ) {
        let renderer = FieldRenderer::default();
        self.0.operate(tree, layout, &renderer, operation);
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        viewport: &Rectangle,
    ) {
        let renderer = FieldRenderer::default();
        self.0.update(
            tree, event, layout, cursor, &renderer, clipboard, shell, viewport,
        );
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
        self.0
            .mouse_interaction(tree, layout, cursor, viewport, &renderer)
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
        let mut noted = FieldRenderer::default();
        self.0
            .draw(tree, &mut noted, theme, defaults, layout, cursor, viewport);
        noted.draw_into(renderer);
    }
}
