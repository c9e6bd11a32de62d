//! The field in a table's cell, which has all that an editor has.

use std::time::Duration;

use dacapo_model::Handle;
use dacapo_model::widgets::{CellEdited, CellValue, SortOrder, Table, TableColumn};
use iced::Event;
use iced::keyboard::key::Named;
use iced::mouse::{self, Button, ScrollDelta};

use super::person::{NONE, Person};
use crate::editing::EditCommand;
use crate::hit_target::Part;
use crate::message::{ColumnsEvent, Message, RowsEvent};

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

fn orders(items: &[&str]) -> Vec<Vec<CellValue>> {
    let order = |item: &&str| vec!["Ann".into(), (*item).into()];
    items.iter().map(order).collect()
}

/// "Stool" has been typed over "Chair", in a table with no keys.
fn editing_anns_chair() -> (Person, Handle<Table>) {
    let mut added = None;
    let mut person = Person::new(|ui, window| {
        let columns = ["Customer", "Item"].map(|title| TableColumn::text(title).editable());
        let table = Table::new(columns).with_rows(orders(&["Chair", "Desk"]));
        let table = ui.add(window, "It", table);
        ui.on(table, move |_, ui, edit: &CellEdited| {
            let old = ui[table].rows();
            let cells = |row| vec![old.cell(row, 0), old.cell(row, 1)];
            let mut rows: Vec<_> = (0..old.count()).map(cells).collect();
            rows[edit.row][edit.column] = edit.value.clone();
            ui[table].set_rows(rows);
        });
        added = Some(table);
    });
    person.key(NONE, Named::ArrowDown);
    person.key(NONE, Named::ArrowRight);
    person.key(NONE, Named::F2);
    person.write("Stool");
    (person, added.unwrap())
}

#[test]
fn an_edit_follows_its_row_and_is_abandoned_once_that_has_gone() {
    let cases: [(&[&str], &str); 3] = [
        (&["Armchair", "Table"], "Ann\tStool\nAnn\tTable"),
        (&["Desk", "Chair"], "Ann\tDesk\nAnn\tStool"),
        (&["Desk"], "Ann\tDesk"),
    ];
    for (items, cells) in cases {
        let (mut person, table) = editing_anns_chair();
        person.meanwhile(|ui| ui[table].set_rows(orders(items)));
        person.key(NONE, Named::Enter);
        assert_eq!(person.property("It", "cells"), cells);
    }
}

#[test]
fn a_click_that_commits_an_edit_of_its_own_row_still_reaches_its_cell() {
    let (mut person, table) = editing_anns_chair();
    let press = RowsEvent::Columns(ColumnsEvent::PressCell {
        position: 0,
        column: 0,
    });
    let message = Message::Rows(table.id().into(), press, None);
    person.view.update(&mut person.app, message, Duration::ZERO);
    person.key(NONE, Named::F2);
    person.write("Bob");
    person.key(NONE, Named::Enter);
    assert_eq!(person.property("It", "cells"), "Bob\tStool\nAnn\tDesk");
}

#[test]
fn the_selection_ends_on_an_edited_row_that_has_moved() {
    let (mut person, table) = editing_anns_chair();
    person.meanwhile(|ui| ui[table].set_rows(orders(&["Lamp", "Chair", "Desk"])));
    person.key(NONE, Named::Enter);
    assert_eq!(person.property("It", "selection"), "Ann\tStool");
}

#[test]
fn typing_that_has_lost_its_row_starts_no_edit_until_the_person_moves() {
    let (mut person, table) = editing_anns_chair();
    person.meanwhile(|ui| ui[table].set_rows(orders(&["Desk"])));
    person.write("s");
    person.key(NONE, Named::Enter);
    assert_eq!(person.property("It", "cells"), "Ann\tDesk");

    person.key(NONE, Named::ArrowUp);
    person.write("Lamp");
    person.key(NONE, Named::Enter);
    assert_eq!(person.property("It", "cells"), "Ann\tLamp");
}

#[test]
fn down_goes_to_the_row_that_was_below_though_the_edit_sorts_its_own_elsewhere() {
    let (mut person, table) = editing_anns_chair();
    person.meanwhile(|ui| {
        ui[table].set_rows(orders(&["Chair", "Desk", "Table"]));
        ui[table].set_sort(Some((1, SortOrder::Ascending)));
    });
    person.key(NONE, Named::ArrowDown);
    let cells = "Ann\tDesk\nAnn\tStool\nAnn\tTable";
    assert_eq!(person.property("It", "cells"), cells);
    assert_eq!(person.property("It", "selection"), "Ann\tDesk");
}

#[test]
fn pasted_tabs_and_line_ends_part_words() {
    let mut person = editing_a_cell();
    person.clipboard.standard = Some("wing\tnut\r\nM6\n".into());
    person.ctrl('v');
    person.key(NONE, Named::Enter);
    assert_eq!(person.property("It", "cells"), "wing nut M6");
}

#[test]
fn typing_scrolls_back_to_the_field() {
    let (mut person, table) = editing_anns_chair();
    let mut items = vec!["Desk"; 100];
    items[0] = "Chair";
    person.meanwhile(|ui| ui[table].set_rows(orders(&items)));
    let field = Part::Field.of(table.id());
    let place = person.locate(field).bounds;

    let position = person.locate(table.id()).bounds.center();
    let delta = ScrollDelta::Lines { x: 0.0, y: -9.0 };
    person.send(Event::Mouse(mouse::Event::CursorMoved { position }));
    person.send(Event::Mouse(mouse::Event::WheelScrolled { delta }));
    assert_ne!(person.locate(field).bounds, place);
    person.write("s");
    assert_eq!(person.locate(field).bounds, place);
}
