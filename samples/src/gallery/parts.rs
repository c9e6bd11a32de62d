//! The page of the table: a thousand parts, some with names that do not fit.

use std::cell::RefCell;
use std::collections::HashMap;

use dacapo::outside::jiff::ToSpan;
use dacapo::outside::jiff::civil::date;
use dacapo::widgets::*;
use dacapo::{Handle, Ui};

const COUNT: usize = 1000;
const NAMES: [&str; 5] = [
    "Bolt",
    "Washer",
    "Countersunk screw with a hexagon socket",
    "Nut",
    "Écrou à oreilles",
];
const STATES: [&str; 3] = ["Low", "Ordered", "In stock"];

/// They are worked out from their numbers, but for the cells that have been edited.
#[derive(Clone, Default)]
struct Parts {
    edited: HashMap<(usize, usize), CellValue>,
}

impl TableRows for Parts {
    fn count(&self) -> usize {
        COUNT
    }

    fn cell(&self, row: usize, column: usize) -> CellValue {
        if let Some(value) = self.edited.get(&(row, column)) {
            return value.clone();
        }
        let number = row as i64;
        match column {
            0 => self.key(row).into(),
            1 => NAMES[row % NAMES.len()].into(),
            2 => (number * 37 % 500).into(),
            3 => ((number * 53 % 900 + 5) as f64 / 100.0).into(),
            4 => STATES[row % STATES.len()].into(),
            _ => date(2027, 1, 1).saturating_add(number.days()).into(),
        }
    }

    fn key(&self, row: usize) -> Option<String> {
        Some(format!("P{:04}", row + 1))
    }
}

pub(super) fn fill<S: 'static>(ui: &mut Ui<S>, page: Handle<Page>) {
    let table = Table::new([
        TableColumn::text("Part").with_width(80),
        TableColumn::text("Name").editable(),
        TableColumn::integer("Stock")
            .with_range(0.0..=9999.0)
            .editable(),
        TableColumn::decimal("Price", 2).editable(),
        TableColumn::choice("State", STATES)
            .with_tone(tone_of_state)
            .editable(),
        TableColumn::date("Counted").editable(),
    ]);
    let table = ui.add(page, "Parts", table.multiple().with_rows(Parts::default()));
    // The gallery's own state is only its log.
    let parts = RefCell::new(Parts::default());
    ui.on(table, move |_, ui, edit: &CellEdited| {
        let mut parts = parts.borrow_mut();
        let cell = (edit.row, edit.column);
        parts.edited.insert(cell, edit.value.clone());
        ui[table].set_rows(parts.clone());
    });
}

fn tone_of_state(state: &CellValue) -> TextTone {
    match state {
        CellValue::Text(state) if state == "Low" => TextTone::Danger,
        CellValue::Text(state) if state == "Ordered" => TextTone::Accent,
        _ => TextTone::Muted,
    }
}
