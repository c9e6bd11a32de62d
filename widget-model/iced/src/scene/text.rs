//! A text that a widget has laid out and drawn, and where its characters are.

use compact_str::CompactString;
use iced_program::core::Point;
use iced_program::core::font::Family;
use iced_program::core::text::Paragraph as _;
use iced_program::graphics::Text;
use iced_program::graphics::text::cosmic_text::Buffer;
use iced_program::graphics::text::{editor, paragraph};

pub(crate) struct DrawnText {
    pub(super) content: CompactString,
    /// Its corner in the window, with nothing scrolled.
    origin: Point,
    source: Source,
}

/// Weak, as an editor cannot be changed while it is shared.
enum Source {
    Paragraph(paragraph::Weak),
    Editor(editor::Weak),
}

/// A place between two characters.
#[derive(Clone, Copy)]
pub(crate) struct Caret {
    pub(crate) line: usize,
    /// How many characters of the line are before it.
    pub(crate) column: usize,
    /// Whether it is the last of the whole text.
    pub(crate) is_at_end: bool,
    /// In the window, with nothing scrolled.
    pub(crate) point: Point,
}

impl DrawnText {
    /// `None` for a text that has no layout of its own.
    pub(super) fn position_of(text: &Text) -> Option<Point> {
        match text {
            Text::Paragraph {
                position,
                transformation,
                ..
            }
            | Text::Editor {
                position,
                transformation,
                ..
            } => Some(*position * *transformation),
            Text::Cached { .. } | Text::Raw { .. } => None,
        }
    }

    pub(super) fn new(text: &Text, origin: Point) -> Option<Self> {
        let source = match text {
            Text::Paragraph { paragraph, .. } => Source::Paragraph(paragraph.clone()),
            Text::Editor { editor, .. } => Source::Editor(editor.clone()),
            Text::Cached { .. } | Text::Raw { .. } => return None,
        };
        let content = source.read(|buffer| {
            let lines: Vec<&str> = buffer.lines.iter().map(|line| line.text()).collect();
            lines.join("\n")
        })?;
        Some(Self {
            content: content.into(),
            origin,
            source,
        })
    }

    /// Those of the lines that are in view. There are none once it has been laid out anew.
    pub(crate) fn carets(&self) -> Vec<Caret> {
        let carets = self.source.read(|buffer| {
            let mut carets = Vec::new();
            for run in buffer.layout_runs() {
                let y = self.origin.y + run.line_top + run.line_height / 2.0;
                let starts = run.glyphs.iter().map(|glyph| (glyph.start, glyph.x));
                let last = run.glyphs.last();
                let end = last.map_or((0, 0.0), |glyph| (glyph.end, glyph.x + glyph.w));
                for (index, x) in starts.chain([end]) {
                    carets.push(Caret {
                        line: run.line_i,
                        column: run.text.get(..index).map_or(0, |it| it.chars().count()),
                        is_at_end: index == run.text.len() && run.line_i + 1 == buffer.lines.len(),
                        point: Point::new(self.origin.x + x, y),
                    });
                }
            }
            carets
        });
        carets.unwrap_or_default()
    }
}

/// Some icon fonts draw their icons for ordinary letters. Such a font says what it is in its name.
pub(super) fn icon_of(content: &str, text: &Text) -> Option<char> {
    let character = content.parse().ok()?;
    let Text::Paragraph { paragraph, .. } = text else {
        return None;
    };
    let Family::Name(family) = paragraph.upgrade()?.font().family else {
        return None;
    };
    family.to_lowercase().contains("icon").then_some(character)
}

/// How a name spells an icon.
pub(super) fn code_point(icon: char) -> String {
    format!("U+{:04X}", u32::from(icon))
}

impl Source {
    fn read<R>(&self, reader: impl FnOnce(&Buffer) -> R) -> Option<R> {
        match self {
            Self::Paragraph(weak) => Some(reader(weak.upgrade()?.buffer())),
            Self::Editor(weak) => Some(reader(weak.upgrade()?.buffer())),
        }
    }
}
