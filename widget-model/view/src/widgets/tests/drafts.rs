//! Text that waits to be committed outlasts a box, and a refusal.

use std::time::Duration;

use dacapo_model::widgets::{
    Accepted, Activated, CellEdited, CellValue, DateField, Dialog, Editor, MessageBox, PushButton,
    Severity, Spinner, Table, TableColumn, Window,
};
use dacapo_model::{Application, Handle, Ui};
use iced::keyboard::key::Named;
use iced::mouse::Button;
use iced::window;

use super::person::{Log, NONE, Person};
use crate::message::Message;

/// One for each kind of field that has drafts, with a text that it takes and where that shows.
fn fields() -> [(Person, &'static str, &'static str); 3] {
    let date = Person::new(|ui, window| {
        ui.add(window, "It", DateField::new(None));
        add_save(ui, window);
    });
    let spinner = Person::new(|ui, window| {
        ui.add(window, "It", Spinner::new(1.0..=500.0, 80.0));
        add_save(ui, window);
    });
    let mut table = Person::new(|ui, window| {
        let table = Table::new([TableColumn::integer("Count").editable()]);
        let table = table.with_rows(vec![vec![CellValue::from(7)]]);
        let table = ui.add(window, "It", table);
        ui.on(table, move |_, ui, edit: &CellEdited| {
            ui[table].set_rows(vec![vec![edit.value.clone()]]);
        });
        add_save(ui, window);
    });
    table.key(NONE, Named::ArrowDown);
    [
        (date, "2027-01-02", "value"),
        (spinner, "123", "value"),
        (table, "123", "cells"),
    ]
}

fn add_save(ui: &mut Ui<Log>, window: Handle<Window>) {
    let save = ui.add(window, "Save", PushButton::new("Save"));
    ui.on(save, |log, _, _: &Activated| log.push("saved"));
}

fn open_box(ui: &mut Ui<Log>) {
    let question = MessageBox::new(Severity::Question, "Sync now?");
    ui.ask(ui.application(), "Sync", question, |log, _, _| {
        log.push("answered")
    });
}

#[test]
fn typing_goes_on_after_a_box_that_has_opened_by_itself() {
    for answer in [Named::Enter, Named::Escape] {
        for (mut person, text, property) in fields() {
            let (start, rest) = text.split_at(2);
            person.write(start);
            person.meanwhile(open_box);
            person.key(NONE, answer);
            assert_eq!(*person.app.state(), ["answered"]);
            person.write(rest);
            person.key(NONE, Named::Enter);
            assert_eq!(person.property("It", property), text);
        }
    }
}

#[test]
fn typing_in_a_dialog_leaves_the_text_behind_it_alone() {
    for (mut person, text, property) in fields() {
        person.write(text);
        let window = person.surface();
        person.meanwhile(|ui| {
            let dialog = ui.add(window, "D", Dialog::modal("D"));
            ui.add(dialog, "Pin", Editor::password());
            ui.on(dialog, move |_, ui, _: &Accepted| ui.destroy(dialog));
        });
        person.write("4711");
        person.key(NONE, Named::Enter);
        assert_eq!(person.surface(), window);
        person.key(NONE, Named::Enter);
        assert_eq!(person.property("It", property), text);
    }
}

#[test]
fn a_refused_text_stays_to_be_corrected_and_holds_back_what_follows() {
    for (mut person, text, property) in fields() {
        person.write(&format!("{text}x"));
        let save = person.node("Save");
        person.click(Button::Left, save);
        person.click(Button::Left, save);
        assert!(person.app.state().is_empty());
        assert!(person.view.state.refusal.is_some());

        person.key(NONE, Named::Backspace);
        person.click(Button::Left, save);
        assert_eq!(*person.app.state(), ["saved"]);
        assert_eq!(person.property("It", property), text);
    }
}

#[test]
fn escape_or_a_second_close_gives_a_refused_text_up() {
    for (mut person, ..) in fields() {
        person.write("x");
        person.key(NONE, Named::Enter);
        person.key(NONE, Named::Escape);
        assert!(person.view.state.draft.is_none());
        assert!(person.view.state.refusal.is_none());

        person.write("x");
        let close = Message::Window(person.surface(), window::Event::CloseRequested);
        for has_ended in [false, true] {
            person
                .view
                .update(&mut person.app, close.clone(), Duration::ZERO);
            assert_eq!(person.app.tree().has_ended(), has_ended);
        }
    }
}

#[test]
fn a_spinners_bad_text_keeps_the_default_button_from_being_pressed() {
    for text in ["12x", "900"] {
        let mut person = Person::new(|ui, window| {
            let dialog = ui.add(window, "D", Dialog::modal("D"));
            ui.add(dialog, "It", Spinner::new(1.0..=500.0, 80.0));
            ui.on(dialog, |log, _, _: &Accepted| log.push("accepted"));
        });
        person.write(text);
        person.key(NONE, Named::Enter);
        assert!(person.app.state().is_empty());
        assert_eq!(person.property("D/It", "value"), "80");
        let expected = format!("Enter a number from 1 to 500, not {text:?}");
        let reason = person.view.state.refusal_of(person.node("D/It"));
        assert_eq!(reason, Some(&*expected));
    }
}
