//! The renderer that iced's fields of text are built for, so that they use our paragraph and our
//! editor. It only notes what they draw, for the real renderer to draw next.

use std::ops::Range;

use iced::advanced::renderer::Quad;
use iced::advanced::text::{self, Paragraph as _, Text};
use iced::advanced::{self, Renderer as _, image};
use iced::{Background, Color, Font, Pixels, Point, Rectangle, Renderer, Transformation};

use super::editor::Editor;
use super::paragraph::Paragraph;
use super::stand_ins::shapeable;
use crate::style;

type Command = Box<dyn FnOnce(&mut Renderer)>;

#[derive(Default)]
pub(crate) struct FieldRenderer {
    commands: Vec<Command>,
    /// The graphemes that are selected in a one-line field.
    selection: Option<Range<usize>>,
    /// The field has no focus, so what does not fit is cut from the end of its text.
    shows_start: bool,
    /// A one-line field opens a layer only to draw its selection, as one quad, and then its text.
    is_in_layer: bool,
    highlight: Option<(Quad, Background)>,
}

impl FieldRenderer {
    pub(super) fn for_line(selection: Option<Range<usize>>, shows_start: bool) -> Self {
        Self {
            selection,
            shows_start,
            ..Self::default()
        }
    }

    pub(super) fn draw_into(self, renderer: &mut Renderer) {
        for command in self.commands {
            command(renderer);
        }
    }

    fn note(&mut self, command: impl FnOnce(&mut Renderer) + 'static) {
        self.commands.push(Box::new(command));
    }

    /// Draws the selection that was held back, in as many pieces as it has.
    fn draw_highlight(&mut self, paragraph: &Paragraph, left: f32) {
        let (Some((quad, colour)), Some(selection)) = (self.highlight.take(), &self.selection)
        else {
            return;
        };
        for stretch in paragraph.stretches(selection.clone()) {
            let bounds = Rectangle {
                x: left + stretch.start,
                width: stretch.end - stretch.start,
                ..quad.bounds
            };
            self.note(move |renderer| renderer.fill_quad(Quad { bounds, ..quad }, colour));
        }
    }
}

impl advanced::Renderer for FieldRenderer {
    fn start_layer(&mut self, bounds: Rectangle) {
        self.is_in_layer = true;
        self.note(move |renderer| renderer.start_layer(bounds));
    }

    fn end_layer(&mut self) {
        self.is_in_layer = false;
        self.note(|renderer| renderer.end_layer());
    }

    fn start_transformation(&mut self, transformation: Transformation) {
        self.note(move |renderer| renderer.start_transformation(transformation));
    }

    fn end_transformation(&mut self) {
        self.note(|renderer| renderer.end_transformation());
    }

    fn fill_quad(&mut self, quad: Quad, background: impl Into<Background>) {
        let background = background.into();
        if self.is_in_layer {
            self.highlight = Some((quad, background));
        } else {
            self.note(move |renderer| renderer.fill_quad(quad, background));
        }
    }

    fn reset(&mut self, _: Rectangle) {
        self.commands.clear();
    }

    fn allocate_image(
        &mut self,
        _: &image::Handle,
        callback: impl FnOnce(Result<image::Allocation, image::Error>) + Send + 'static,
    ) {
        callback(Err(image::Error::Unsupported));
    }
}

impl text::Renderer for FieldRenderer {
    type Font = Font;
    type Paragraph = Paragraph;
    type Editor = Editor;

    const ICON_FONT: Font = Renderer::ICON_FONT;
    const CHECKMARK_ICON: char = Renderer::CHECKMARK_ICON;
    const ARROW_DOWN_ICON: char = Renderer::ARROW_DOWN_ICON;
    const SCROLL_UP_ICON: char = Renderer::SCROLL_UP_ICON;
    const SCROLL_DOWN_ICON: char = Renderer::SCROLL_DOWN_ICON;
    const SCROLL_LEFT_ICON: char = Renderer::SCROLL_LEFT_ICON;
    const SCROLL_RIGHT_ICON: char = Renderer::SCROLL_RIGHT_ICON;
    const ICED_LOGO: char = Renderer::ICED_LOGO;

    fn default_font(&self) -> Font {
        style::FONT
    }

    fn default_size(&self) -> Pixels {
        style::TEXT_SIZE.into()
    }

    fn fill_paragraph(&mut self, text: &Paragraph, mut at: Point, colour: Color, clip: Rectangle) {
        if self.shows_start && text.is_right_to_left() {
            at.x = clip.x + clip.width - text.min_width();
        }
        self.draw_highlight(text, at.x);
        let text = text.0.clone();
        self.note(move |renderer| renderer.fill_paragraph(&text, at, colour, clip));
    }

    fn fill_editor(&mut self, editor: &Editor, at: Point, colour: Color, clip: Rectangle) {
        let editor = editor.inner.downgrade();
        self.note(move |renderer| {
            if let Some(editor) = editor.upgrade() {
                renderer.fill_editor(&editor, at, colour, clip);
            }
        });
    }

    fn fill_text(&mut self, mut text: Text, at: Point, colour: Color, clip: Rectangle) {
        text.content = shapeable(text.content).into_owned();
        self.note(move |renderer| renderer.fill_text(text, at, colour, clip));
    }
}
