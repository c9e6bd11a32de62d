//! Gestures on rows.

use dacapo_model::Modifiers;
use dacapo_model::widgets::row_input::RowInput;
use dacapo_model::widgets::{Placement, PointerButton, SelectMode};
use iced::{Point, Vector};

use super::aim::{AimPoint, AimTarget, Aimed, MIDDLE};
use super::input_kind::InputKind;
use super::stroke::Stroke;
use crate::primitives::rows::{INDENT, MARGIN, ROW_HEIGHT, ROWS_PER_NOTCH, RowsGeometry};
use crate::row_source::RowSource;
use crate::widget_view::GesturePlan;

/// Rows are clicked at this fraction of their width, clear of arrows and of the scroll bar.
const CLICK_ACROSS: f32 = 0.7;
/// Far enough for a press on a row to become a drag.
const DRAG_DISTANCE: f32 = 9.0;

/// A place among rows.
#[derive(Clone, Copy)]
pub(crate) enum RowPoint {
    Row(usize, Placement),
    /// A little to the right of where a row is clicked.
    DragEnd(usize),
    /// The arrow of a row in a tree.
    Arrow {
        row: usize,
        depth: usize,
    },
    BelowLast,
}

impl RowPoint {
    pub(crate) fn on(row: usize) -> Self {
        Self::Row(row, Placement::On)
    }

    /// From the widget's upper left corner.
    fn offset(self, rows: RowsGeometry, width: f32) -> Vector {
        let down = |row: usize, fraction: f32| rows.top(row) + fraction * ROW_HEIGHT;
        let across = CLICK_ACROSS * width;
        match self {
            Self::Row(row, Placement::Before) => Vector::new(across, down(row, 0.15)),
            Self::Row(row, Placement::On) => Vector::new(across, down(row, 0.5)),
            Self::Row(row, Placement::After) => Vector::new(across, down(row, 0.85)),
            Self::DragEnd(row) => Vector::new(across + DRAG_DISTANCE, down(row, 0.5)),
            Self::Arrow { row, depth } => {
                Vector::new(MARGIN + (depth as f32 + 0.5) * INDENT, down(row, 0.5))
            }
            Self::BelowLast => Vector::new(0.5 * width, down(rows.count, 0.25)),
        }
    }
}

impl AimPoint for RowPoint {
    fn aim(&self, target: AimTarget<'_>) -> Result<Aimed, String> {
        let rows = target.located.rows.ok_or("no rows")?;
        let bounds = target.bounds();
        let offset = self.offset(rows, bounds.width);
        let body = rows.body;
        // Rounding to a pixel must not take it out of the body.
        let in_view = body.y + 1.0..body.y + body.height - 1.0;
        if in_view.contains(&offset.y) {
            return target.at_offset(offset.x, offset.y);
        }
        let middle = body.center() + (bounds.position() - Point::ORIGIN);
        let pixels_per_notch = ROW_HEIGHT * ROWS_PER_NOTCH as f32;
        let distance = body.center_y() - offset.y;
        Ok(Aimed::scroll(middle, distance / pixels_per_notch))
    }
}

impl GesturePlan<'_> {
    /// The steps for an input to a widget that is nothing but rows.
    pub(crate) fn row_gesture(&mut self, input: RowInput<usize>) {
        let target = self.id.into();
        let left = PointerButton::Left;
        match input {
            RowInput::Select(row, mode) => {
                self.point_at(target, RowPoint::on(row));
                self.holding(modifiers_for(mode), |plan| plan.press_and_release(left));
            }
            RowInput::Activate(row) => {
                self.click_at(target, RowPoint::on(row));
                self.click_at(target, RowPoint::on(row));
            }
            RowInput::Drag(row) => {
                self.point_at(target, RowPoint::on(row));
                self.stroke(Stroke::Press(left));
                self.point_at(target, RowPoint::DragEnd(row));
            }
            RowInput::Drop(on) => {
                let point = match on {
                    Some((row, placement)) => RowPoint::Row(row, placement),
                    None => RowPoint::BelowLast,
                };
                self.point_at(target, point);
                self.stroke(Stroke::Release(left));
            }
        }
    }
}

pub(crate) fn modifiers_for(mode: SelectMode) -> Modifiers {
    let mut held = Modifiers::default();
    held.ctrl = matches!(mode, SelectMode::Add | SelectMode::Remove);
    held.shift = mode == SelectMode::Extend;
    held
}

/// A right click on a selected row leaves the selection as it is.
pub(crate) fn context_click_point(rows: Option<&impl RowSource>) -> Box<dyn AimPoint> {
    if let Some(rows) = rows
        && let Some(row) = rows.cursor_row()
        && rows.is_row_selected(row)
    {
        return Box::new(RowPoint::on(row));
    }
    Box::new(MIDDLE)
}

pub(crate) fn row_input_kind<K>(input: &RowInput<K>) -> InputKind {
    match input {
        RowInput::Select(..) => InputKind::Select,
        RowInput::Activate(_) => InputKind::Other,
        RowInput::Drag(_) => InputKind::Drag,
        RowInput::Drop(_) => InputKind::Drop,
    }
}
