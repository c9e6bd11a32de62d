//! The font, its sizes, and the measuring of text.

use iced::advanced::text::{self, Paragraph as _};
use iced::{Font, Renderer, Size, alignment};

/// It is built in, and chosen by name, so that pictures do not depend on the system's fonts.
pub(crate) const FONT: Font = Font::with_name("Fira Sans");
pub(crate) const TEXT_SIZE: f32 = 14.0;
pub(crate) const SMALL_TEXT_SIZE: f32 = 13.0;

/// One line of text that does not wrap.
pub(crate) fn single_line<T>(content: T) -> text::Text<T> {
    text::Text {
        content,
        bounds: Size::new(f32::INFINITY, 2.0 * TEXT_SIZE),
        size: TEXT_SIZE.into(),
        line_height: text::LineHeight::default(),
        font: FONT,
        align_x: text::Alignment::Left,
        align_y: alignment::Vertical::Center,
        shaping: text::Shaping::default(),
        wrapping: text::Wrapping::None,
    }
}

/// The width of one line of text, in whole pixels.
pub(crate) fn text_width(content: &str) -> f32 {
    let paragraph = <Renderer as text::Renderer>::Paragraph::with_text(single_line(content));
    paragraph.min_width().ceil()
}
