//! Between places in a text and positions on one of its rows, in either direction.
//!
//! A place is an offset in bytes within a line. A row is as much of a line as is not wrapped.

use std::ops::Range;

use iced::advanced::graphics::text::cosmic_text::{LayoutGlyph, LayoutRun};
use unicode_segmentation::UnicodeSegmentation;

/// A row of shaped text.
pub(crate) struct Row {
    /// In the order of the text.
    cells: Vec<Cell>,
    is_right_to_left: bool,
}

/// The room that one grapheme takes.
struct Cell {
    bytes: Range<usize>,
    /// The edge at which reading enters it.
    leading: f32,
    trailing: f32,
}

/// Whether a row runs from left to right throughout, as iced expects.
pub(super) fn is_left_to_right(run: &LayoutRun<'_>) -> bool {
    !run.rtl && run.glyphs.iter().all(|glyph| glyph.level.number() == 0)
}

impl Row {
    pub(crate) fn new(run: &LayoutRun<'_>) -> Self {
        let clusters = run.glyphs.chunk_by(|a, b| a.start == b.start);
        let mut cells: Vec<Cell> = clusters
            .flat_map(|cluster| cells_of(cluster, run.text))
            .collect();
        cells.sort_by_key(|cell| cell.bytes.start);
        Self {
            cells,
            is_right_to_left: run.rtl,
        }
    }

    pub(super) fn start(&self) -> usize {
        self.cells.first().map_or(0, |cell| cell.bytes.start)
    }

    pub(super) fn end(&self) -> usize {
        self.cells.last().map_or(0, |cell| cell.bytes.end)
    }

    /// Where the caret is at a place. Between two directions, it keeps to the character before it.
    pub(super) fn caret(&self, place: usize) -> f32 {
        let before = self.cells.iter().rfind(|cell| cell.bytes.start < place);
        match before {
            Some(cell) => cell.trailing,
            None => self.cells.first().map_or(0.0, |cell| cell.leading),
        }
    }

    /// The place that a click means. One beside the row means its start or its end.
    pub(super) fn place_at(&self, x: f32) -> usize {
        if let Some(cell) = self.cells.iter().find(|cell| cell.span().contains(&x)) {
            let is_nearer_start = (x - cell.leading).abs() < (x - cell.trailing).abs();
            return if is_nearer_start {
                cell.bytes.start
            } else {
                cell.bytes.end
            };
        }
        let is_left_of_row = self.cells.iter().all(|cell| x <= cell.span().start);
        if is_left_of_row == self.is_right_to_left {
            self.end()
        } else {
            self.start()
        }
    }

    /// The stretches that a part of the text covers, from the left. Mixed text may have several.
    pub(crate) fn stretches(&self, bytes: Range<usize>) -> Vec<Range<f32>> {
        let cells = self.cells.iter();
        let covered = cells.filter(|cell| bytes.contains(&cell.bytes.start));
        let mut spans: Vec<_> = covered.map(Cell::span).collect();
        spans.retain(|span| !span.is_empty());
        spans.sort_by(|a, b| a.start.total_cmp(&b.start));

        let mut stretches: Vec<Range<f32>> = Vec::new();
        for span in spans {
            match stretches.last_mut() {
                Some(last) if span.start - last.end < 0.5 => last.end = last.end.max(span.end),
                _ => stretches.push(span),
            }
        }
        stretches
    }
}

impl Cell {
    fn span(&self) -> Range<f32> {
        self.leading.min(self.trailing)..self.leading.max(self.trailing)
    }
}

/// The graphemes of a ligature share its width equally.
fn cells_of(cluster: &[LayoutGlyph], line: &str) -> Vec<Cell> {
    let first = &cluster[0];
    let left = cluster.iter().map(|it| it.x).fold(f32::MAX, f32::min);
    let right = cluster.iter().map(|it| it.x + it.w).fold(left, f32::max);
    let (leading, trailing) = if first.level.is_rtl() {
        (right, left)
    } else {
        (left, right)
    };
    let text = line.get(first.start..first.end).unwrap_or_default();
    let step = (trailing - leading) / text.graphemes(true).count() as f32;
    let graphemes = text.grapheme_indices(true).enumerate();
    graphemes
        .map(|(index, (offset, grapheme))| {
            let start = first.start + offset;
            Cell {
                bytes: start..start + grapheme.len(),
                leading: leading + step * index as f32,
                trailing: leading + step * (index + 1) as f32,
            }
        })
        .collect()
}
