//! Where rows and their scroll bar are. Drawing, hit testing and a replay's aim all go by this.

use dacapo_model::widgets::Placement;
use iced::{Point, Rectangle, Size};

use super::content::Rows;

pub(crate) const ROW_HEIGHT: f32 = 26.0;
/// The room between the border and the rows.
pub(crate) const MARGIN: f32 = 4.0;
/// How far each level of a tree is set in.
pub(crate) const INDENT: f32 = 18.0;
/// How far one notch of the wheel scrolls.
pub(crate) const ROWS_PER_NOTCH: f64 = 3.0;

const THUMB_WIDTH: f32 = 6.0;
const SHORTEST_THUMB: f32 = 24.0;
/// Above this fraction of a row's height, a drop goes before the row.
const UPPER_EDGE: f32 = 0.28;
/// From this fraction on, it goes after.
const LOWER_EDGE: f32 = 0.72;

/// The height that shows so many rows, with no heading.
pub(crate) fn height_for(rows: usize) -> f32 {
    rows as f32 * ROW_HEIGHT + 2.0 * MARGIN
}

/// Where rows are, relative to the widget's upper left corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowsGeometry {
    /// The part below the headings.
    pub(crate) body: Rectangle,
    /// How far it is scrolled. An `f32` could not count the pixels of a million rows.
    pub(crate) offset: f64,
    /// How far it is scrolled sideways, which only a table can be.
    pub(crate) shift: f32,
    pub(crate) count: usize,
}

impl RowsGeometry {
    pub(super) fn new(rows: &Rows<'_>, size: Size, offset: f64) -> Self {
        let top = if rows.titles.is_empty() {
            MARGIN
        } else {
            MARGIN + ROW_HEIGHT
        };
        let body_size = Size::new(size.width - 2.0 * MARGIN, size.height - top - MARGIN);
        Self {
            body: Rectangle::new(Point::new(MARGIN, top), body_size.max(Size::ZERO)),
            offset,
            shift: 0.0,
            count: rows.count,
        }
    }

    pub(crate) fn top(self, row: usize) -> f32 {
        self.body.y + (row as f64 * f64::from(ROW_HEIGHT) - self.offset) as f32
    }

    /// The position of the row at a height, which may be past the last.
    pub(crate) fn position_at(self, y: f32) -> usize {
        ((f64::from(y - self.body.y) + self.offset) / f64::from(ROW_HEIGHT)) as usize
    }

    /// The row at a height, if there is one.
    pub(crate) fn row_at(self, y: f32) -> Option<usize> {
        let row = self.position_at(y);
        (row < self.count).then_some(row)
    }

    /// The row at a height, and which part of it is there.
    pub(super) fn drop_target(self, y: f32) -> Option<(usize, Placement)> {
        let row = self.row_at(y)?;
        let placement = match (y - self.top(row)) / ROW_HEIGHT {
            ..UPPER_EDGE => Placement::Before,
            LOWER_EDGE.. => Placement::After,
            _ => Placement::On,
        };
        Some((row, placement))
    }

    /// Half a row of room stays below the last, to drop on.
    pub(crate) fn greatest_offset(self) -> f64 {
        let excess = self.count as f64 * f64::from(ROW_HEIGHT) - f64::from(self.body.height);
        if excess > 0.0 {
            excess + f64::from(ROW_HEIGHT) / 2.0
        } else {
            0.0
        }
    }

    /// The nearest offset at which a row is wholly in view.
    pub(crate) fn offset_showing(self, row: usize) -> f64 {
        let row_at_top = row as f64 * f64::from(ROW_HEIGHT);
        let row_at_bottom = row_at_top + f64::from(ROW_HEIGHT - self.body.height).ceil();
        self.offset.max(row_at_bottom).min(row_at_top)
    }

    /// The scroll bar's thumb. `None` if all the rows are in view.
    pub(crate) fn thumb(self) -> Option<Rectangle> {
        let greatest = self.greatest_offset();
        if greatest <= 0.0 {
            return None;
        }
        let track = self.body.height;
        let in_proportion = track * track / (track + greatest as f32);
        let length = in_proportion.max(SHORTEST_THUMB).min(track);
        Some(Rectangle {
            x: self.body.x + self.body.width - THUMB_WIDTH,
            y: self.body.y + (track - length) * (self.offset / greatest) as f32,
            width: THUMB_WIDTH,
            height: length,
        })
    }
}
