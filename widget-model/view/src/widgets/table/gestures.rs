//! How a person makes a table's inputs.

use dacapo_model::widgets::table::TableInput;
use dacapo_model::widgets::{PointerButton, Table};
use dacapo_model::{Key, Shortcut};

use crate::gestures::rows::modifiers_for;
use crate::gestures::stroke::Stroke;
use crate::gestures::table::{TablePlace, TablePoint};
use crate::hit_target::Part;
use crate::widget_view::GesturePlan;

const LEFT: PointerButton = PointerButton::Left;

pub(super) fn point(table: &Table, place: TablePlace) -> TablePoint {
    let widths = table.columns().iter().map(|column| column.width() as f32);
    TablePoint {
        place,
        widths: widths.collect(),
    }
}

pub(super) fn plan(plan: &mut GesturePlan<'_>, table: &Table, input: TableInput) {
    let target = plan.id.into();
    let at = |place| point(table, place);
    match input {
        TableInput::Select(position, mode) => {
            plan.point_at(target, at(TablePlace::Row(position)));
            plan.holding(modifiers_for(mode), |plan| plan.press_and_release(LEFT));
        }
        TableInput::Activate(position) => match table.read_only_column_at(position) {
            Some(column) => double_click(plan, table, TablePlace::Cell { position, column }),
            None => press_keys(plan, table, Shortcut::new(Key::Enter)),
        },
        TableInput::SelectAll if table.selection().len() == table.count() => {}
        TableInput::SelectAll => press_keys(plan, table, Shortcut::new('A').ctrl()),
        TableInput::Copy => press_keys(plan, table, Shortcut::new('C').ctrl()),
        TableInput::Sort(column, order) if table.sort() == order.map(|it| (column, it)) => {}
        TableInput::Sort(column, _) => plan.click_at(target, at(TablePlace::Heading(column))),
        TableInput::Resize(column, width) if table.columns()[column].width() == width => {}
        TableInput::Resize(column, width) => {
            plan.point_at(target, at(TablePlace::Edge(column)));
            plan.stroke(Stroke::Press(LEFT));
            plan.point_at(target, at(TablePlace::EdgeAt(column, width)));
            plan.stroke(Stroke::Release(LEFT));
        }
        TableInput::Edit {
            position,
            column,
            text,
        } => {
            let original = table.columns()[column].typed(table.value_at(position, column));
            // Delivery reports a cell that cannot be edited better than a gesture would.
            if *text == original || !table.is_editable_at(position, column) {
                return;
            }
            double_click(plan, table, TablePlace::Cell { position, column });
            plan.fill(Part::Field.of(plan.id), &text);
            plan.key(Key::Enter);
        }
    }
}

fn double_click(plan: &mut GesturePlan<'_>, table: &Table, place: TablePlace) {
    plan.click_at(plan.id.into(), point(table, place));
    plan.click_at(plan.id.into(), point(table, place));
}

/// Presses keys, after a click that brings the focus.
fn press_keys(plan: &mut GesturePlan<'_>, table: &Table, keys: Shortcut) {
    if table.count() == 0 {
        return;
    }
    let position = table.cursor().unwrap_or(0);
    plan.click_at(plan.id.into(), point(table, TablePlace::Row(position)));
    plan.keys(keys);
}
