//! Shapes a text of several styles, and says where each of its runs has come to lie.
//!
//! Bold and italic are made from the regular font. Asked for by name, they would come from whatever
//! the machine has installed, and in every script but Latin even if we bundled two more faces.

use std::borrow::Cow;
use std::sync::Arc;

use dacapo_model::widgets::TextStyle;
use iced::advanced::graphics::text::cosmic_text::{
    Attrs, Buffer, CacheKeyFlags, Metrics, Shaping, Wrap,
};
use iced::advanced::graphics::text::{measure, to_attributes, to_color};
use iced::advanced::text::LineHeight;
use iced::{Color, Rectangle, Size};

use super::fonts;
use super::stand_ins::shapeable;
use crate::hit_target::HitTarget;
use crate::style;

/// Bold text is drawn a second time, so far to the right, as a share of its size.
pub(crate) const EMBOLDENING: f32 = 0.05;

#[derive(Clone, PartialEq)]
pub(crate) struct StyledText {
    pub(crate) runs: Vec<Run>,
    pub(crate) size: f32,
    pub(crate) wraps: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Run {
    pub(crate) text: String,
    pub(crate) style: TextStyle,
    /// What a click on it presses.
    pub(crate) link: Option<HitTarget>,
}

/// An unbroken piece of a run. One that wraps, or changes direction, has several.
pub(crate) struct Fragment {
    pub(crate) run: usize,
    pub(crate) bounds: Rectangle,
    pub(crate) baseline: f32,
}

impl StyledText {
    /// The room that it takes within a width.
    pub(crate) fn measure(&self, width: f32) -> Size {
        let buffer = self.shape(Size::new(width, f32::INFINITY), |_| Color::BLACK);
        let (size, _) = measure(&buffer);
        Size::new(size.width.ceil(), size.height.ceil())
    }

    /// Its glyphs in a box, each in the colour of its run. A right-to-left line is at the right.
    pub(crate) fn shape(&self, room: Size, colour_of: impl Fn(&Run) -> Color) -> Arc<Buffer> {
        let texts: Vec<Cow<'_, str>> = self.runs.iter().map(Run::with_line_feeds).collect();
        // What cannot be shaped may span runs. Its stand-ins leave every run its length.
        let whole = shapeable(texts.concat());
        let mut rest = &*whole;
        let mut spans = Vec::new();
        for (index, run) in self.runs.iter().enumerate() {
            let (text, after) = rest.split_at(texts[index].len());
            rest = after;
            let colour = to_color(colour_of(run));
            spans.push((text, run.attributes().color(colour).metadata(index)));
        }

        let line_height = LineHeight::default().to_absolute(self.size.into());
        let mut buffer = Buffer::new_empty(Metrics::new(self.size, line_height.0));
        let wrap = if self.wraps {
            Wrap::WordOrGlyph
        } else {
            Wrap::None
        };
        let limit = |side: f32| side.is_finite().then_some(side);
        let defaults = to_attributes(style::FONT);
        let mut system = fonts::lock();
        let system = system.raw();
        buffer.set_wrap(system, wrap);
        buffer.set_size(system, limit(room.width), limit(room.height));
        buffer.set_rich_text(system, spans, &defaults, Shaping::Advanced, None);
        Arc::new(buffer)
    }
}

impl Run {
    /// cosmic-text breaks a rich text's lines at a carriage return only if it is not all ASCII.
    fn with_line_feeds(&self) -> Cow<'_, str> {
        if self.text.contains('\r') {
            self.text.replace("\r\n", "\n").replace('\r', "\n").into()
        } else {
            Cow::Borrowed(&self.text)
        }
    }

    fn attributes(&self) -> Attrs<'static> {
        let mut attributes = to_attributes(style::FONT);
        if self.style.is_bold {
            attributes = attributes.letter_spacing(EMBOLDENING);
        }
        if self.style.is_italic {
            attributes = attributes.cache_key_flags(CacheKeyFlags::FAKE_ITALIC);
        }
        attributes
    }
}

/// The fragments of a text that [`StyledText::shape`] has shaped.
pub(crate) fn fragments(buffer: &Buffer) -> Vec<Fragment> {
    let mut fragments: Vec<Fragment> = Vec::new();
    for line in buffer.layout_runs() {
        for glyph in line.glyphs.iter().filter(|glyph| glyph.w > 0.0) {
            let next = Fragment {
                run: glyph.metadata,
                bounds: Rectangle {
                    x: glyph.x,
                    y: line.line_top,
                    width: glyph.w,
                    height: line.line_height,
                },
                baseline: line.line_y,
            };
            match fragments.last_mut() {
                Some(last) if last.is_continued_by(&next) => {
                    last.bounds = last.bounds.union(&next.bounds);
                }
                _ => fragments.push(next),
            }
        }
    }
    fragments
}

impl Fragment {
    fn is_continued_by(&self, next: &Self) -> bool {
        let touches = self.bounds.expand(0.5).intersects(&next.bounds);
        self.run == next.run && self.baseline == next.baseline && touches
    }
}
