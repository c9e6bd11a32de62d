//! Where a table's headings, cells and scroll bars are. Drawing, hit testing and a replay's aim all
//! go by this.

use iced::{Point, Rectangle, Size};

use crate::primitives::rows::{ROW_HEIGHT, RowsGeometry};

/// The room above the first row, with the border.
pub(crate) const HEADING_HEIGHT: f32 = 32.0;
const BORDER: f32 = 1.0;
/// A press this near the right or the lower edge is on a scroll bar, which is drawn narrower.
pub(super) const SCROLL_BAR_REACH: f32 = 12.0;
/// A press this near a heading's right edge starts to resize its column.
const EDGE_REACH: f32 = 4.0;
const THUMB_HEIGHT: f32 = 6.0;
const SHORTEST_THUMB: f32 = 24.0;

/// The size that shows columns of this width in all, and so many rows.
pub(crate) fn size_for(width: f32, rows: usize) -> Size {
    let height = HEADING_HEIGHT + rows as f32 * ROW_HEIGHT + BORDER;
    Size::new(width + SCROLL_BAR_REACH + 2.0 * BORDER, height)
}

/// All that it gives and takes is relative to the widget's upper left corner.
pub(crate) struct TableGeometry {
    pub(crate) rows: RowsGeometry,
    pub(crate) widths: Vec<f32>,
}

impl TableGeometry {
    /// It is not scrolled.
    pub(super) fn new(size: Size, count: usize, widths: Vec<f32>) -> Self {
        let width = size.width - 2.0 * BORDER;
        let height = size.height - HEADING_HEIGHT - BORDER;
        let body_size = Size::new(width, height).max(Size::ZERO);
        let rows = RowsGeometry {
            body: Rectangle::new(Point::new(BORDER, HEADING_HEIGHT), body_size),
            offset: 0.0,
            shift: 0.0,
            count,
        };
        Self { rows, widths }
    }

    /// The width in which columns are clear of the scroll bar.
    pub(crate) fn room(&self) -> f32 {
        (self.rows.body.width - SCROLL_BAR_REACH).max(0.0)
    }

    pub(crate) fn left(&self, column: usize) -> f32 {
        let before: f32 = self.widths[..column].iter().sum();
        self.rows.body.x + before - self.rows.shift
    }

    pub(crate) fn right(&self, column: usize) -> f32 {
        self.left(column) + self.widths[column]
    }

    pub(super) fn headings(&self) -> Rectangle {
        Rectangle {
            y: BORDER,
            height: HEADING_HEIGHT - BORDER,
            ..self.rows.body
        }
    }

    pub(super) fn heading(&self, column: usize) -> Rectangle {
        Rectangle {
            x: self.left(column),
            width: self.widths[column],
            ..self.headings()
        }
    }

    pub(super) fn row(&self, row: usize) -> Rectangle {
        Rectangle {
            y: self.rows.top(row),
            height: ROW_HEIGHT,
            ..self.rows.body
        }
    }

    pub(super) fn cell(&self, row: usize, column: usize) -> Rectangle {
        Rectangle {
            x: self.left(column),
            width: self.widths[column],
            ..self.row(row)
        }
    }

    pub(super) fn visible_rows(&self) -> std::ops::Range<usize> {
        let body = self.rows.body;
        let last = self.rows.position_at(body.y + body.height);
        self.rows.position_at(body.y)..self.rows.count.min(last + 1)
    }

    pub(super) fn visible_columns(&self) -> Vec<usize> {
        let body = self.rows.body;
        let is_visible = |column: &usize| {
            self.right(*column) > body.x && self.left(*column) < body.x + body.width
        };
        (0..self.widths.len()).filter(is_visible).collect()
    }

    /// `None` to the right of the last.
    pub(super) fn column_at(&self, x: f32) -> Option<usize> {
        (0..self.widths.len()).find(|column| x < self.right(*column))
    }

    /// The column whose right edge is at a point of the headings.
    pub(super) fn edge_at(&self, point: Point) -> Option<usize> {
        if !self.headings().contains(point) {
            return None;
        }
        (0..self.widths.len()).find(|column| (point.x - self.right(*column)).abs() <= EDGE_REACH)
    }

    pub(super) fn greatest_shift(&self) -> f32 {
        (self.widths.iter().sum::<f32>() - self.room())
            .max(0.0)
            .ceil()
    }

    /// The nearest shift at which a column is in view: all of it, or else its start.
    pub(super) fn shift_showing(&self, column: usize) -> f32 {
        let at_left: f32 = self.widths[..column].iter().sum();
        let at_right = (at_left + self.widths[column] - self.room()).ceil();
        self.rows.shift.max(at_right).min(at_left)
    }

    /// The thumb of the lower scroll bar. `None` if all the columns are in view.
    pub(super) fn sideways_thumb(&self) -> Option<Rectangle> {
        let greatest = self.greatest_shift();
        if greatest <= 0.0 {
            return None;
        }
        let body = self.rows.body;
        let track = self.room();
        let in_proportion = track * track / (track + greatest);
        let length = in_proportion.max(SHORTEST_THUMB).min(track);
        Some(Rectangle {
            x: body.x + (track - length) * self.rows.shift / greatest,
            y: body.y + body.height - THUMB_HEIGHT,
            width: length,
            height: THUMB_HEIGHT,
        })
    }

    /// The nearest offset at which a row is wholly in view, and clear of the lower scroll bar.
    pub(super) fn offset_showing(&self, row: usize) -> f64 {
        self.clear_of_bar().offset_showing(row)
    }

    /// The rows, less what the lower scroll bar takes.
    pub(crate) fn clear_of_bar(&self) -> RowsGeometry {
        let mut rows = self.rows;
        if self.sideways_thumb().is_some() {
            rows.body.height = (rows.body.height - SCROLL_BAR_REACH).max(0.0);
        }
        rows
    }
}
