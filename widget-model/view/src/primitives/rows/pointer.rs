//! What the mouse does to rows: it scrolls them, or gives a [`RowsEvent`].

use iced::Point;
use iced::mouse::{self, Button, ScrollDelta};

use super::content::Rows;
use super::geometry::{INDENT, MARGIN, ROW_HEIGHT, ROWS_PER_NOTCH, RowsGeometry};
use crate::message::RowsEvent;

/// A press this near the right edge is on the scroll bar, which is drawn narrower.
const SCROLL_BAR_REACH: f32 = 12.0;
/// How far the pointer moves before a press becomes a drag.
const DRAG_THRESHOLD: f32 = 6.0;

/// All points are relative to the widget.
#[derive(Default)]
pub(super) struct PointerState {
    /// How far the rows are scrolled.
    pub(super) offset: f64,
    /// The row where the left button went down, and the point.
    pressed: Option<(usize, Point)>,
    /// How far down the thumb it is held.
    thumb_grip: Option<f32>,
}

impl PointerState {
    pub(super) fn handle(
        &mut self,
        rows: &Rows<'_>,
        geometry: RowsGeometry,
        event: mouse::Event,
        point: Option<Point>,
    ) -> Option<RowsEvent> {
        let in_body = point.filter(|point| geometry.body.contains(*point));
        match event {
            mouse::Event::ButtonPressed(Button::Left) => self.press(rows, geometry, in_body?),
            mouse::Event::ButtonPressed(Button::Right) => {
                geometry.row_at(in_body?.y).map(RowsEvent::RightPress)
            }
            mouse::Event::CursorMoved { .. } => self.motion(rows, geometry, point?),
            mouse::Event::ButtonReleased(Button::Left) => self.release(rows, geometry, in_body),
            mouse::Event::WheelScrolled { delta } if in_body.is_some() => {
                let pixels = match delta {
                    ScrollDelta::Lines { y, .. } => f64::from(y * ROW_HEIGHT) * ROWS_PER_NOTCH,
                    ScrollDelta::Pixels { y, .. } => f64::from(y),
                };
                self.offset -= pixels.round();
                None
            }
            _ => None,
        }
    }

    fn press(&mut self, rows: &Rows<'_>, geometry: RowsGeometry, at: Point) -> Option<RowsEvent> {
        if let Some(thumb) = geometry.thumb()
            && at.x > thumb.x + thumb.width - SCROLL_BAR_REACH
        {
            // A press on the track brings the thumb's middle there.
            let is_on_thumb = (thumb.y..thumb.y + thumb.height).contains(&at.y);
            let grip = if is_on_thumb {
                at.y - thumb.y
            } else {
                thumb.height / 2.0
            };
            self.thumb_grip = Some(grip);
            return self.motion(rows, geometry, at);
        }
        let row = geometry.row_at(at.y)?;
        let depth_at_pointer = ((at.x - MARGIN) / INDENT) as usize;
        if let Some(branch) = (rows.line)(row).branch
            && branch.is_open.is_some()
            && branch.depth == depth_at_pointer
        {
            return Some(RowsEvent::Toggle(row));
        }
        self.pressed = Some((row, at));
        Some(RowsEvent::Press(row))
    }

    fn motion(&mut self, rows: &Rows<'_>, geometry: RowsGeometry, at: Point) -> Option<RowsEvent> {
        if let Some(grip) = self.thumb_grip
            && let Some(thumb) = geometry.thumb()
        {
            let travel = (geometry.body.height - thumb.height).max(1.0);
            let fraction = (at.y - grip - geometry.body.y) / travel;
            self.offset = (f64::from(fraction) * geometry.greatest_offset()).round();
        }
        let (row, start) = self.pressed?;
        if rows.is_drag_source && start.distance(at) > DRAG_THRESHOLD {
            self.pressed = None;
            return Some(RowsEvent::Drag(row));
        }
        None
    }

    fn release(
        &mut self,
        rows: &Rows<'_>,
        geometry: RowsGeometry,
        in_body: Option<Point>,
    ) -> Option<RowsEvent> {
        self.thumb_grip = None;
        let pressed = self.pressed.take();
        if rows.awaits_drop {
            return Some(RowsEvent::Drop(geometry.drop_target(in_body?.y)));
        }
        let (row, _) = pressed?;
        Some(RowsEvent::Release(row))
    }
}
