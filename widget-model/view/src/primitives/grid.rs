//! Cells in aligned columns. iced's own grid makes every cell the same size.

use iced::Size;
use iced::advanced::layout::Node;

use super::arranged::{Arrangement, Cells};

/// The height of a one-line field.
const ONE_LINE: f32 = 32.0;

pub(crate) struct Grid {
    pub(crate) columns: usize,
    pub(crate) spacing: f32,
}

/// A column or a row.
#[derive(Clone, Copy, Default)]
struct Track {
    length: f32,
    fills: bool,
}

impl Track {
    fn grow_to(&mut self, length: f32) {
        self.length = self.length.max(length);
    }
}

impl Grid {
    fn column_of(&self, cell: usize) -> usize {
        cell % self.columns
    }

    fn row_of(&self, cell: usize) -> usize {
        cell / self.columns
    }

    /// Shares what is left of `room` among the tracks that fill.
    fn share_room(&self, tracks: &mut [Track], room: f32) {
        let rigid = tracks.iter().filter(|track| !track.fills);
        let taken: f32 = rigid.map(|track| track.length).sum();
        let gaps = self.spacing * tracks.len().saturating_sub(1) as f32;
        let filling = tracks.iter().filter(|track| track.fills).count();
        let share = ((room - taken - gaps) / filling as f32).floor();
        // Either nothing fills, or the room has no end, as in a scroll area.
        if !share.is_finite() {
            return;
        }
        for track in tracks.iter_mut().filter(|track| track.fills) {
            track.grow_to(share);
        }
    }

    /// Where each track starts, and the length of them all.
    fn starts(&self, tracks: &[Track]) -> (Vec<f32>, f32) {
        let mut starts = Vec::with_capacity(tracks.len());
        let mut next = 0.0;
        for track in tracks {
            starts.push(next);
            next += track.length.ceil() + self.spacing;
        }
        let total = (next - self.spacing).max(0.0);
        (starts, total)
    }
}

impl Arrangement for Grid {
    type State = ();

    /// In three passes, as a cell that fills must wait for the length of its track.
    fn place(&self, (): &(), cells: &mut Cells<'_, '_>, room: Size) -> Node {
        let count = cells.count();
        let mut columns = vec![Track::default(); self.columns.min(count)];
        let mut rows = vec![Track::default(); count.div_ceil(self.columns)];
        let mut nodes = Vec::with_capacity(count);
        let mut filling_width_only = Vec::new();
        let mut filling_height = Vec::new();

        for cell in 0..count {
            let sizing = cells.sizing(cell);
            let column = &mut columns[self.column_of(cell)];
            let row = &mut rows[self.row_of(cell)];
            let node = if sizing.width.is_fill() {
                column.fills = true;
                Node::default()
            } else {
                cells.lay_out(cell, room)
            };
            column.grow_to(node.size().width);
            if sizing.height.is_fill() {
                row.fills = true;
                filling_height.push(cell);
            } else if sizing.width.is_fill() {
                filling_width_only.push(cell);
            } else {
                row.grow_to(node.size().height);
            }
            nodes.push(node);
        }

        self.share_room(&mut columns, room.width);
        for cell in filling_width_only {
            let width = columns[self.column_of(cell)].length;
            nodes[cell] = cells.lay_out(cell, Size::new(width, room.height));
            rows[self.row_of(cell)].grow_to(nodes[cell].size().height);
        }

        self.share_room(&mut rows, room.height);
        for cell in filling_height {
            let width = columns[self.column_of(cell)].length;
            let height = rows[self.row_of(cell)].length;
            nodes[cell] = cells.lay_out(cell, Size::new(width, height));
        }

        let (lefts, width) = self.starts(&columns);
        let (tops, height) = self.starts(&rows);
        for (cell, node) in nodes.iter_mut().enumerate() {
            let row = self.row_of(cell);
            // A label lines up with a one-line field, and with the first line of a taller one.
            let slack = rows[row].length.min(ONE_LINE) - node.size().height;
            let top = tops[row] + (slack / 2.0).max(0.0).round();
            node.move_to_mut((lefts[self.column_of(cell)], top));
        }
        Node::with_children(Size::new(width, height), nodes)
    }
}
