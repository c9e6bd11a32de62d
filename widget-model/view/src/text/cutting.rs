//! Cutting a line to a width.
//!
//! It is cut at its logical end, between two characters as a reader counts them. So the ellipsis of
//! right-to-left text is drawn on the left, and no accent or part of an emoji is left behind.

use unicode_segmentation::UnicodeSegmentation;

use super::stand_ins::is_right_to_left;
use crate::style;

pub(crate) const ELLIPSIS: char = '…';

/// One line, and its width.
#[derive(Clone, Debug)]
pub(crate) struct Fitted {
    pub(crate) text: String,
    pub(crate) width: f32,
}

/// A line that is to be clipped at the right. There a right-to-left one would lose its start, so it
/// is cut short at its end.
pub(crate) fn keeping_start(line: String, room: f32) -> String {
    if is_right_to_left(&line) {
        cut(&line, room).text
    } else {
        line
    }
}

/// The whole line if it fits, or else as much of it as does with an ellipsis.
pub(crate) fn cut(line: &str, room: f32) -> Fitted {
    let whole = measured(line.to_owned());
    if whole.width <= room {
        return whole;
    }
    let ends: Vec<usize> = line.grapheme_indices(true).map(|(at, _)| at).collect();
    let mut best = measured(String::new());
    // Letters that join may make a longer text narrower, so only what was seen to fit is kept.
    let mut candidates = &ends[..];
    while !candidates.is_empty() {
        let middle = candidates.len() / 2;
        let start = line[..candidates[middle]].trim_end();
        let shortened = measured(format!("{start}{ELLIPSIS}"));
        if shortened.width <= room {
            best = shortened;
            candidates = &candidates[middle + 1..];
        } else {
            candidates = &candidates[..middle];
        }
    }
    best
}

fn measured(text: String) -> Fitted {
    let width = style::text_width(&text);
    Fitted { text, width }
}
