//! The text of a one-line field, which knows where the caret is in either direction.

use std::ops::Range;

use iced::advanced::graphics::text::Paragraph as Inner;
use iced::advanced::graphics::text::cosmic_text::LayoutRun;
use iced::advanced::text::{
    self, Alignment, Difference, Hit, LineHeight, Shaping, Span, Text, Wrapping,
};
use iced::{Font, Pixels, Point, Rectangle, Size, alignment};
use unicode_segmentation::UnicodeSegmentation;

use super::carets::{Row, is_left_to_right};
use super::stand_ins::shapeable;

#[derive(Clone, Debug, Default)]
pub(crate) struct Paragraph(pub(super) Inner);

impl Paragraph {
    /// The stretches that some graphemes cover.
    pub(super) fn stretches(&self, graphemes: Range<usize>) -> Vec<Range<f32>> {
        let Some(run) = self.run() else {
            return Vec::new();
        };
        let bytes = place_of(run.text, graphemes.start)..place_of(run.text, graphemes.end);
        Row::new(&run).stretches(bytes)
    }

    pub(super) fn is_right_to_left(&self) -> bool {
        self.run().is_some_and(|run| run.rtl)
    }

    fn run(&self) -> Option<LayoutRun<'_>> {
        self.0.buffer().layout_runs().next()
    }
}

/// The offset in bytes of the grapheme with this index.
fn place_of(line: &str, grapheme: usize) -> usize {
    let found = line.grapheme_indices(true).nth(grapheme);
    found.map_or(line.len(), |(place, _)| place)
}

/// iced lays right-to-left text out again within its own width, where rounding could wrap it.
fn unwrapped<T>(text: Text<T>) -> Text<T> {
    Text {
        wrapping: Wrapping::None,
        ..text
    }
}

impl text::Paragraph for Paragraph {
    type Font = Font;

    fn with_text(text: Text<&str>) -> Self {
        let content = shapeable(text.content);
        Self(Inner::with_text(unwrapped(text.with_content(&*content))))
    }

    fn compare(&self, text: Text<()>) -> Difference {
        self.0.compare(unwrapped(text))
    }

    fn hit_test(&self, point: Point) -> Option<Hit> {
        let place = Row::new(&self.run()?).place_at(point.x);
        Some(Hit::CharOffset(place))
    }

    fn grapheme_position(&self, line: usize, index: usize) -> Option<Point> {
        let run = self.run()?;
        if is_left_to_right(&run) && run.text.is_ascii() {
            return self.0.grapheme_position(line, index);
        }
        let x = Row::new(&run).caret(place_of(run.text, index));
        Some(Point::new(x, 0.0))
    }

    // The rest is as in iced.

    fn with_spans<Link>(text: Text<&[Span<'_, Link>]>) -> Self {
        Self(Inner::with_spans(text))
    }

    fn resize(&mut self, bounds: Size) {
        self.0.resize(bounds);
    }

    fn size(&self) -> Pixels {
        self.0.size()
    }

    fn font(&self) -> Font {
        self.0.font()
    }

    fn line_height(&self) -> LineHeight {
        self.0.line_height()
    }

    fn align_x(&self) -> Alignment {
        self.0.align_x()
    }

    fn align_y(&self) -> alignment::Vertical {
        self.0.align_y()
    }

    fn wrapping(&self) -> Wrapping {
        self.0.wrapping()
    }

    fn shaping(&self) -> Shaping {
        self.0.shaping()
    }

    fn bounds(&self) -> Size {
        self.0.bounds()
    }

    fn min_bounds(&self) -> Size {
        self.0.min_bounds()
    }

    fn hit_span(&self, point: Point) -> Option<usize> {
        self.0.hit_span(point)
    }

    fn span_bounds(&self, index: usize) -> Vec<Rectangle> {
        self.0.span_bounds(index)
    }
}

#[cfg(test)]
mod tests {
    use iced::advanced::text::Paragraph as _;

    use super::*;
    use crate::style::single_line;

    fn shaped(text: &str) -> Paragraph {
        Paragraph::with_text(single_line(text).as_ref())
    }

    fn caret(paragraph: &Paragraph, index: usize) -> f32 {
        paragraph.grapheme_position(0, index).unwrap().x
    }

    #[test]
    fn the_caret_goes_leftwards_through_hebrew_and_a_click_finds_it_again() {
        let paragraph = shaped("שלום");
        assert!((caret(&paragraph, 0) - paragraph.min_width()).abs() < 0.01);
        assert!(caret(&paragraph, 4).abs() < 0.01);
        for index in 0..4 {
            let x = caret(&paragraph, index);
            assert!(x > caret(&paragraph, index + 1));
            let hit = paragraph.hit_test(Point::new(x - 0.5, 5.0));
            assert_eq!(hit.map(Hit::cursor), Some(2 * index));
        }
    }

    #[test]
    fn a_selection_across_two_directions_has_a_stretch_in_each() {
        let paragraph = shaped("abאבג");
        let stretches = paragraph.stretches(1..3);
        assert_eq!(stretches.len(), 2);
        assert!((stretches[1].end - paragraph.min_width()).abs() < 0.01);
        assert_eq!(paragraph.stretches(0..5).len(), 1);
    }
}
