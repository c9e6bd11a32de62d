//! What the mouse does to a table: it scrolls it, or gives a [`RowsEvent`].

use dacapo_model::widgets::table::WIDTHS;
use iced::Point;
use iced::mouse::{self, Button, ScrollDelta};

use super::geometry::{SCROLL_BAR_REACH, TableGeometry};
use crate::message::{ColumnsEvent, RowsEvent};
use crate::primitives::rows::{ROW_HEIGHT, ROWS_PER_NOTCH};

/// What the left button went down on.
#[derive(Clone, Copy)]
enum Held {
    Row(usize),
    Heading(usize),
    /// With how far right of the edge it is held, and the width that the column has by now.
    Edge {
        column: usize,
        grip: f32,
        width: u32,
    },
    /// With how far along the thumb it is held.
    Thumb(f32),
    SidewaysThumb(f32),
}

/// All points are relative to the widget.
#[derive(Default)]
pub(super) struct PointerState {
    /// How far the rows are scrolled.
    pub(super) offset: f64,
    /// How far the columns are.
    pub(super) shift: f32,
    pub(super) is_shift_key_held: bool,
    held: Option<Held>,
}

impl PointerState {
    /// The column whose edge is being dragged, and its width so far.
    pub(super) fn resizing(&self) -> Option<(usize, u32)> {
        match self.held? {
            Held::Edge { column, width, .. } => Some((column, width)),
            _ => None,
        }
    }

    pub(super) fn keep_within(&mut self, geometry: &TableGeometry) {
        self.offset = self.offset.clamp(0.0, geometry.rows.greatest_offset());
        // A column that is being narrowed must not slide away under the pointer.
        if self.resizing().is_none() {
            self.shift = self.shift.clamp(0.0, geometry.greatest_shift());
        }
    }

    pub(super) fn handle(
        &mut self,
        geometry: &TableGeometry,
        event: mouse::Event,
        point: Option<Point>,
    ) -> Option<RowsEvent> {
        match event {
            mouse::Event::ButtonPressed(Button::Left) => self.press(geometry, point?),
            mouse::Event::ButtonPressed(Button::Right) => {
                let in_body = point.filter(|point| geometry.rows.body.contains(*point))?;
                geometry.rows.row_at(in_body.y).map(RowsEvent::RightPress)
            }
            mouse::Event::CursorMoved { .. } => {
                self.drag(geometry, point?);
                None
            }
            mouse::Event::ButtonReleased(Button::Left) => self.release(geometry, point),
            mouse::Event::WheelScrolled { delta } => {
                self.turn_wheel(geometry, delta, point?);
                None
            }
            _ => None,
        }
    }

    fn press(&mut self, geometry: &TableGeometry, at: Point) -> Option<RowsEvent> {
        self.held = held_at(geometry, at);
        let Held::Row(row) = self.held? else {
            self.drag(geometry, at);
            return None;
        };
        let last = geometry.widths.len() - 1;
        let column = geometry.column_at(at.x).unwrap_or(last);
        Some(RowsEvent::Columns(ColumnsEvent::PressCell {
            position: row,
            column,
        }))
    }

    fn drag(&mut self, geometry: &TableGeometry, at: Point) {
        let rows = geometry.rows;
        match &mut self.held {
            Some(Held::Edge {
                column,
                grip,
                width,
            }) => {
                let wanted = (at.x - *grip - geometry.left(*column)).round() as u32;
                *width = wanted.clamp(*WIDTHS.start(), *WIDTHS.end());
            }
            Some(Held::Thumb(grip)) => {
                let length = rows.thumb().map_or(0.0, |thumb| thumb.height);
                let fraction = (at.y - *grip - rows.body.y) / (rows.body.height - length).max(1.0);
                self.offset = (f64::from(fraction) * rows.greatest_offset()).round();
            }
            Some(Held::SidewaysThumb(grip)) => {
                let length = geometry.sideways_thumb().map_or(0.0, |thumb| thumb.width);
                let fraction = (at.x - *grip - rows.body.x) / (geometry.room() - length).max(1.0);
                self.shift = (fraction * geometry.greatest_shift()).round();
            }
            Some(Held::Row(_) | Held::Heading(_)) | None => {}
        }
    }

    fn release(&mut self, geometry: &TableGeometry, point: Option<Point>) -> Option<RowsEvent> {
        match self.held.take()? {
            Held::Row(row) => Some(RowsEvent::Release(row)),
            Held::Heading(column) if geometry.heading(column).contains(point?) => {
                Some(RowsEvent::Columns(ColumnsEvent::ClickHeading(column)))
            }
            Held::Edge { column, width, .. } => {
                Some(RowsEvent::Columns(ColumnsEvent::Resize(column, width)))
            }
            Held::Heading(_) | Held::Thumb(_) | Held::SidewaysThumb(_) => None,
        }
    }

    fn turn_wheel(&mut self, geometry: &TableGeometry, delta: ScrollDelta, at: Point) {
        let is_over_headings = geometry.headings().contains(at);
        if !is_over_headings && !geometry.rows.body.contains(at) {
            return;
        }
        let (x, y, pixels) = match delta {
            ScrollDelta::Lines { x, y } => (x, y, f64::from(ROW_HEIGHT) * ROWS_PER_NOTCH),
            ScrollDelta::Pixels { x, y } => (x, y, 1.0),
        };
        let in_pixels = |turn: f32| (f64::from(turn) * pixels).round();
        // Most mice have one wheel, which then scrolls sideways.
        if is_over_headings || self.is_shift_key_held {
            self.shift -= in_pixels(x + y) as f32;
        } else {
            self.shift -= in_pixels(x) as f32;
            self.offset -= in_pixels(y);
        }
    }
}

fn held_at(geometry: &TableGeometry, at: Point) -> Option<Held> {
    if let Some(column) = geometry.edge_at(at) {
        return Some(Held::Edge {
            column,
            grip: at.x - geometry.right(column),
            width: geometry.widths[column] as u32,
        });
    }
    if geometry.headings().contains(at) {
        return geometry.column_at(at.x).map(Held::Heading);
    }
    let body = geometry.rows.body;
    if !body.contains(at) {
        return None;
    }
    if let Some(thumb) = geometry.rows.thumb()
        && at.x > body.x + body.width - SCROLL_BAR_REACH
    {
        return Some(Held::Thumb(grip_on(at.y - thumb.y, thumb.height)));
    }
    if let Some(thumb) = geometry.sideways_thumb()
        && at.y > body.y + body.height - SCROLL_BAR_REACH
    {
        return Some(Held::SidewaysThumb(grip_on(at.x - thumb.x, thumb.width)));
    }
    geometry.rows.row_at(at.y).map(Held::Row)
}

/// A press on the track brings the thumb's middle there.
fn grip_on(along: f32, length: f32) -> f32 {
    if (0.0..length).contains(&along) {
        along
    } else {
        length / 2.0
    }
}
