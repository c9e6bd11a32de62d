//! Finds the text in a frame that another machine may draw differently.

use iced::advanced::graphics::text::cosmic_text::{Buffer, LayoutGlyph};
use iced::advanced::graphics::text::{Paragraph, Text};
use iced::advanced::text::{self, Alignment, LineHeight, Paragraph as _, Wrapping};
use iced::{Point, Rectangle, Size, Transformation, alignment};
use iced_tiny_skia::Layer;

use super::fonts;

/// Says which character in the area, outside its masks, is the first that no bundled font drew.
pub(crate) fn font_warning(
    layers: &[Layer],
    area: Rectangle,
    masks: &[Rectangle],
) -> Option<String> {
    for layer in layers {
        let Some(area) = layer.bounds.intersection(&area) else {
            continue;
        };
        for item in &layer.text {
            let search = Search {
                area,
                masks,
                transformation: item.transformation(),
            };
            let mut texts = item.as_slice().iter();
            if let Some(warning) = texts.find_map(|text| search.in_text(text)) {
                return Some(warning);
            }
        }
    }
    None
}

#[derive(Clone, Copy)]
struct Search<'a> {
    area: Rectangle,
    masks: &'a [Rectangle],
    /// From the text's coordinates to the window's.
    transformation: Transformation,
}

impl Search<'_> {
    fn in_text(self, text: &Text) -> Option<String> {
        match text {
            Text::Paragraph {
                paragraph,
                position,
                transformation,
                ..
            } => self.in_buffer(paragraph.upgrade()?.buffer(), *position, *transformation),
            Text::Editor {
                editor,
                position,
                transformation,
                ..
            } => self.in_buffer(editor.upgrade()?.buffer(), *position, *transformation),
            Text::Raw {
                raw,
                transformation,
            } => self.in_buffer(&*raw.buffer.upgrade()?, raw.position, *transformation),
            Text::Cached { .. } => {
                let (paragraph, position) = shaped(text)?;
                self.in_buffer(paragraph.buffer(), position, Transformation::IDENTITY)
            }
        }
    }

    fn in_buffer(self, buffer: &Buffer, at: Point, own: Transformation) -> Option<String> {
        for run in buffer.layout_runs() {
            for glyph in run.glyphs {
                let corner = Point::new(at.x + glyph.x, at.y + run.line_top);
                let size = Size::new(glyph.w.max(1.0), run.line_height);
                let bounds = Rectangle::new(corner, size) * (self.transformation * own);
                if self.is_compared(bounds)
                    && let Some(origin) = unbundled_origin(glyph)
                {
                    let character = run.text.get(glyph.start..)?.chars().next()?;
                    return Some(warning(character, &origin));
                }
            }
        }
        None
    }

    fn is_compared(self, glyph: Rectangle) -> bool {
        let is_masked = self.masks.iter().any(|mask| mask.contains(glyph.center()));
        self.area.intersects(&glyph) && !is_masked
    }
}

/// A text that the renderer shapes only as it paints, and its upper left corner.
fn shaped(cached: &Text) -> Option<(Paragraph, Point)> {
    let Text::Cached {
        content,
        bounds,
        size,
        line_height,
        font,
        align_x,
        align_y,
        shaping,
        ..
    } = cached
    else {
        return None;
    };
    // iced's transformation of an infinite size leaves no number.
    let or_infinite = |side: f32| if side.is_nan() { f32::INFINITY } else { side };
    let paragraph = Paragraph::with_text(text::Text {
        content,
        bounds: Size::new(or_infinite(bounds.width), or_infinite(bounds.height)),
        size: *size,
        line_height: LineHeight::Absolute(*line_height),
        font: *font,
        align_x: *align_x,
        align_y: *align_y,
        shaping: *shaping,
        wrapping: Wrapping::default(),
    });
    let Size { width, height } = paragraph.min_bounds();
    let left = match align_x {
        Alignment::Center => bounds.x - width / 2.0,
        Alignment::Right => bounds.x - width,
        _ => bounds.x,
    };
    let top = match align_y {
        alignment::Vertical::Top => bounds.y,
        alignment::Vertical::Center => bounds.y - height / 2.0,
        alignment::Vertical::Bottom => bounds.y - height,
    };
    Some((paragraph, Point::new(left, top)))
}

/// Where a glyph comes from, unless that is a bundled font.
fn unbundled_origin(glyph: &LayoutGlyph) -> Option<String> {
    // Another machine may have a font for it.
    if glyph.glyph_id == 0 {
        return Some("is in no font here".to_owned());
    }
    let mut system = fonts::lock();
    let face = system.raw().db().face(glyph.font_id)?;
    if fonts::is_bundled(face) {
        return None;
    }
    let (family, _) = face.families.first()?;
    Some(format!("is drawn by the system's font {family:?}"))
}

/// It names one character only, as the text may be a secret.
fn warning(character: char, origin: &str) -> String {
    let code = u32::from(character);
    format!(
        "the picture may differ on another machine: U+{code:04X} {origin}. \
         Bundle a font that has it with `ui.add_font`, or mask its widget"
    )
}
