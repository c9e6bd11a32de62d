//! A cell's text as one line that fits its column.

use std::collections::HashMap;

use iced::advanced::text;
use iced::{Size, alignment};

use crate::primitives::rows::ROW_HEIGHT;
use crate::style;
use crate::text::cutting::{ELLIPSIS, Fitted, cut};

/// No column is wide enough to show more characters.
const LONGEST_TEXT: usize = 600;
/// Several windows' worth of cells.
const MOST_KEPT: usize = 4096;

/// Remembers what it has cut, since measuring costs more than drawing.
#[derive(Default)]
pub(super) struct Fitter {
    known: HashMap<(String, u32), Fitted>,
}

impl Fitter {
    pub(super) fn fit(&mut self, text: &str, room: f32) -> Fitted {
        if self.known.len() >= MOST_KEPT {
            self.known.clear();
        }
        let entry = self.known.entry((one_line(text), room as u32));
        let fitted = entry.or_insert_with_key(|(line, room)| cut(line, *room as f32));
        fitted.clone()
    }
}

/// A line that starts at its upper left corner, in a box of this width.
pub(super) fn line_of(content: &str, width: f32) -> text::Text {
    text::Text {
        bounds: Size::new(width, ROW_HEIGHT),
        line_height: text::LineHeight::Absolute(ROW_HEIGHT.into()),
        align_y: alignment::Vertical::Top,
        ..style::single_line(content)
    }
}

/// Whatever would start another line or paragraph becomes a space.
fn one_line(text: &str) -> String {
    let breaks = |it: char| it.is_control() || matches!(it, '\u{2028}' | '\u{2029}');
    let mut characters = text.chars().map(|it| if breaks(it) { ' ' } else { it });
    let mut line: String = characters.by_ref().take(LONGEST_TEXT).collect();
    if characters.next().is_some() {
        line.push(ELLIPSIS);
    }
    line
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use unicode_segmentation::UnicodeSegmentation;

    use super::*;

    #[test]
    fn a_text_is_cut_at_its_logical_end_and_between_whole_characters() {
        let mut fitter = Fitter::default();
        assert_eq!(fitter.fit("Oak\ntable", 200.0).text, "Oak table");
        for unit in ["ab", "של", "مر", "e\u{301}", "👩‍👩‍👧"] {
            let text = unit.repeat(80);
            let fitted = fitter.fit(&text, 120.0);
            let kept = fitted.text.strip_suffix(ELLIPSIS).unwrap();
            assert!(!kept.is_empty() && text.starts_with(kept), "{fitted:?}");
            let mut starts = text.grapheme_indices(true);
            assert!(starts.any(|(at, _)| at == kept.len()), "{fitted:?}");
        }
    }

    proptest! {
        #[test]
        fn any_text_fits_any_width(
            characters in prop::collection::vec(
                prop_oneof![
                    any::<char>(),
                    prop::sample::select(&['a', 'ש', 'م', ' ', '\u{2029}', '\u{202e}', '\u{2067}'][..]),
                ],
                0..30,
            ),
            room in 0_u16..200,
        ) {
            let text: String = characters.into_iter().collect();
            let fitted = Fitter::default().fit(&text, room.into());
            prop_assert!(fitted.width <= room.into(), "{fitted:?}");
        }
    }
}
