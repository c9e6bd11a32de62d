//! The font, its sizes, and the measuring of text.

use std::borrow::Cow;

use iced::advanced::text::{self, Paragraph as _};
use iced::{Font, Renderer, Size, alignment};

use crate::text::stand_ins::shapeable;

/// It is built in, and chosen by name, so that pictures do not depend on the system's fonts.
pub(crate) const FONT: Font = Font::with_name("Fira Sans");
pub(crate) const TEXT_SIZE: f32 = 14.0;
pub(crate) const SMALL_TEXT_SIZE: f32 = 13.0;

/// One line of text that does not wrap.
pub(crate) fn single_line<'a>(content: impl Into<Cow<'a, str>>) -> text::Text {
    text::Text {
        content: shapeable(content).into_owned(),
        bounds: Size::new(f32::INFINITY, 2.0 * TEXT_SIZE),
        size: TEXT_SIZE.into(),
        line_height: text::LineHeight::default(),
        font: FONT,
        // With `Left`, iced would put a right-to-left line at the right of the infinite bounds.
        align_x: text::Alignment::Default,
        align_y: alignment::Vertical::Center,
        shaping: text::Shaping::default(),
        wrapping: text::Wrapping::None,
    }
}

/// The width of one line of text, in whole pixels.
pub(crate) fn text_width(content: &str) -> f32 {
    let line = single_line(content);
    let paragraph = <Renderer as text::Renderer>::Paragraph::with_text(line.as_ref());
    paragraph.min_width().ceil()
}
