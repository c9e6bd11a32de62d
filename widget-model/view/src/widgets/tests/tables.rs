//! The field in a table's cell, which has all that an editor has.

use dacapo_model::widgets::{CellEdited, CellValue, Table, TableColumn};
use iced::keyboard::key::Named;
use iced::mouse::Button;

use super::person::{NONE, Person};
use crate::editing::EditCommand;
use crate::hit_target::Part;

/// The field is open, on the only cell.
fn editing_a_cell() -> Person {
    let mut person = Person::new(|ui, window| {
        let table = Table::new([TableColumn::text("Name").editable()]);
        let table = table.with_rows(vec![vec![CellValue::from("nut")]]);
        let table = ui.add(window, "It", table);
        ui.on(table, move |_, ui, edit: &CellEdited| {
            ui[table].set_rows(vec![vec![edit.value.clone()]]);
        });
    });
    person.key(NONE, Named::ArrowDown);
    person.key(NONE, Named::F2);
    person
}

#[test]
fn typing_in_a_cell_is_undone() {
    let mut person = editing_a_cell();
    person.write("bolt");
    person.ctrl('z');
    person.write("s");
    person.key(NONE, Named::Enter);
    assert_eq!(person.property("It", "cells"), "nuts");
}

#[test]
fn a_cells_menu_pastes() {
    let mut person = editing_a_cell();
    person.clipboard.standard = Some("bolt".into());
    let table = person.node("It");
    person.click(Button::Right, Part::Field.of(table));
    person.click(
        Button::Left,
        Part::EditCommand(EditCommand::Paste).of(table),
    );
    person.key(NONE, Named::Enter);
    assert_eq!(person.property("It", "cells"), "bolt");
}
