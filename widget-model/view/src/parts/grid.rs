//! Cells in aligned columns. iced's own grid makes every cell the same size.

use iced::Size;
use iced::advanced::layout::Node;

use super::arranged::{Arrangement, Cells};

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

impl Grid {
    /// Shares what is left of `room` among the tracks that fill.
    fn share(&self, tracks: &mut [Track], room: f32) {
        let taken: f32 = tracks
            .iter()
            .filter(|track| !track.fills)
            .map(|track| track.length)
            .sum();
        let left = room - taken - self.spacing * tracks.len().saturating_sub(1) as f32;
        let share = (left / tracks.iter().filter(|track| track.fills).count() as f32).floor();
        for track in tracks
            .iter_mut()
            .filter(|track| track.fills && share.is_finite())
        {
            track.length = track.length.max(share);
        }
    }

    /// Where each track starts, and the length of them all.
    fn starts(&self, tracks: &[Track]) -> (Vec<f32>, f32) {
        let mut next = 0.0;
        let starts = tracks.iter().map(|track| {
            let start = next;
            next += track.length.ceil() + self.spacing;
            start
        });
        (starts.collect(), (next - self.spacing).max(0.0))
    }
}

impl Arrangement for Grid {
    type State = ();

    fn place(&self, (): &(), cells: &mut Cells<'_, '_>, room: Size) -> Node {
        let count = cells.count();
        let mut columns = vec![Track::default(); self.columns.min(count)];
        let mut rows = vec![Track::default(); count.div_ceil(self.columns)];
        let mut nodes = Vec::with_capacity(count);
        let mut fillers = Vec::new();
        for index in 0..count {
            let wish = cells.wish(index);
            let (column, row) = (
                &mut columns[index % self.columns],
                &mut rows[index / self.columns],
            );
            let node = if wish.width.is_fill() {
                Node::default()
            } else {
                cells.fit(index, room)
            };
            (column.length, column.fills) = (
                column.length.max(node.size().width),
                column.fills || wish.width.is_fill(),
            );
            row.fills |= wish.height.is_fill();
            if !wish.height.is_fill() {
                row.length = row.length.max(node.size().height);
            }
            if wish.width.is_fill() || wish.height.is_fill() {
                fillers.push((index, wish.height.is_fill()));
            }
            nodes.push(node);
        }
        self.share(&mut columns, room.width);
        for (index, _) in fillers.iter().filter(|(_, fills_height)| !fills_height) {
            nodes[*index] = cells.fit(
                *index,
                Size::new(columns[index % self.columns].length, room.height),
            );
            let row = &mut rows[index / self.columns];
            row.length = row.length.max(nodes[*index].size().height);
        }
        self.share(&mut rows, room.height);
        for (index, _) in fillers.iter().filter(|(_, fills_height)| *fills_height) {
            nodes[*index] = cells.fit(
                *index,
                Size::new(
                    columns[index % self.columns].length,
                    rows[index / self.columns].length,
                ),
            );
        }
        let ((lefts, width), (tops, height)) = (self.starts(&columns), self.starts(&rows));
        for (index, node) in nodes.iter_mut().enumerate() {
            // A label lines up with a one-line field, and with the first line of a taller one.
            let slack = rows[index / self.columns].length.min(ONE_LINE) - node.size().height;
            node.move_to_mut((
                lefts[index % self.columns],
                tops[index / self.columns] + (slack / 2.0).max(0.0).round(),
            ));
        }
        Node::with_children(Size::new(width, height), nodes)
    }
}

const ONE_LINE: f32 = 32.0;
