//! Default buttons, held keys, and the focus from code.

use std::time::Duration;

use dacapo_model::widgets::{
    Accepted, Activated, Answer, Dialog, DialogButton, Editor, FileChooser, FileMode, Frame,
    MessageBox, PushButton, Severity, Spinner,
};
use dacapo_model::{Handle, Ui};
use iced::keyboard::key::Named;

use super::person::{Log, NONE, Person};
use crate::message::Message;

fn ask(ui: &mut Ui<Log>, question: MessageBox) {
    ui.ask(ui.application(), "Sure", question, |log, _, answer| {
        log.push(if answer == Answer::Yes { "yes" } else { "no" });
    });
}

fn question() -> MessageBox {
    MessageBox::new(Severity::Question, "Sure?")
}

fn with_dialog(fill: impl FnOnce(&mut Ui<Log>, Handle<Dialog>)) -> Person {
    Person::new(|ui, window| {
        let dialog = ui.add(window, "D", Dialog::modal("D"));
        fill(ui, dialog);
    })
}

fn with_ok_that_asks() -> Person {
    with_dialog(|ui, dialog| ui.on(dialog, |_, ui, _: &Accepted| ask(ui, question())))
}

#[test]
fn a_held_key_does_not_answer_the_box_that_it_opened() {
    let with_button_that_asks = Person::new(|ui, window| {
        let erase = ui.add(window, "Erase", PushButton::new("Erase"));
        ui.on(erase, |_, ui, _: &Activated| ask(ui, question()));
    });
    for mut person in [with_button_that_asks, with_ok_that_asks()] {
        person.enter_down(false);
        // X11 does not mark the first repeat in a new window.
        person.enter_down(false);
        person.enter_down(true);
        person.enter_up();
        assert!(person.app.state().is_empty());
        person.enter_down(false);
        assert_eq!(*person.app.state(), ["yes"]);
    }
}

#[test]
fn a_release_that_is_lost_with_its_window_costs_no_press() {
    let mut person = with_ok_that_asks();
    person.enter_down(false);
    person.enter_down(false);
    person.enter_up();
    assert_eq!(*person.app.state(), ["yes"]);
}

#[test]
fn a_release_that_the_systems_dialog_gets_costs_no_press() {
    let mut person = Person::new(|ui, window| {
        let open = ui.add(window, "Open", PushButton::new("Open"));
        ui.on(open, move |_, ui, _: &Activated| {
            let chooser = FileChooser::new(FileMode::Open, "Open").with_system_dialog();
            ui.choose_file(window, "Chooser", chooser, |_, ui, _| ask(ui, question()));
        });
    });
    person.enter_down(false);
    let cancel = Message::SystemAnswer(person.surface(), None);
    person.view.update(&mut person.app, cancel, Duration::ZERO);
    person.enter_down(false);
    person.enter_up();
    assert_eq!(*person.app.state(), ["yes"]);
}

#[test]
fn enter_gives_a_boxs_default_answer() {
    let mut person = Person::new(|ui, _| ask(ui, question().with_default(Answer::No)));
    person.key(NONE, Named::Enter);
    assert_eq!(*person.app.state(), ["no"]);
}

#[test]
fn enter_in_a_dialogs_editor_leaves_the_focus_there() {
    let mut person = with_dialog(|ui, dialog| {
        ui.add(dialog, "Name", Editor::new(""));
        ui.on(dialog, move |_, ui, _: &Accepted| ui.keep_open(dialog));
    });
    person.write("a");
    person.key(NONE, Named::Enter);
    person.write("b");
    assert_eq!(person.property("D/Name", "text"), "ab");
}

#[test]
fn enter_presses_an_own_default_button_only_while_that_is_enabled() {
    let mut person = with_dialog(|ui, dialog| {
        let send = ui.add_dialog_button(dialog, "Send", "Send");
        ui[dialog].set_own_default(send);
        ui.add(dialog, "Name", Editor::new(""));
        ui.on(send, move |log, ui, _: &Activated| {
            log.push("sent");
            ui.set_enabled(send, false);
        });
    });
    assert_eq!(person.focus().node, person.node("D/Name"));
    person.key(NONE, Named::Enter);
    person.key(NONE, Named::Enter);
    assert_eq!(*person.app.state(), ["sent"]);
    assert_eq!(person.surface(), person.node("D"));
}

#[test]
fn a_dialogs_default_goes_back_to_a_standard_button_or_to_none() {
    for (default, pressed) in [(Some(DialogButton::Ok), vec!["OK"]), (None, vec![])] {
        let mut person = with_dialog(|ui, dialog| {
            ui.add(dialog, "Name", Editor::new(""));
            let send = ui.add_dialog_button(dialog, "Send", "Send");
            ui.on(send, |log, _, _: &Activated| log.push("sent"));
            ui.on(dialog, |log, _, _: &Accepted| log.push("OK"));
            ui[dialog].set_own_default(send);
            ui[dialog].set_default(default);
        });
        person.key(NONE, Named::Enter);
        assert_eq!(*person.app.state(), pressed);
    }
}

#[test]
#[should_panic = "the default of the dialog \"D\" must be a button that"]
fn another_windows_button_cannot_be_a_dialogs_default() {
    Person::new(|ui, window| {
        let erase = ui.add(window, "Erase", PushButton::new("Erase"));
        let dialog = ui.add(window, "D", Dialog::modal("D"));
        ui[dialog].set_own_default(erase);
    });
}

#[test]
fn the_focus_goes_once_to_where_the_application_puts_it_and_a_test_can_read_that() {
    let mut person = Person::new(|ui, window| {
        ui.add(window, "First", Editor::new(""));
        let frame = ui.add(window, "F", Frame::new());
        let second = ui.add(frame, "Second", Editor::new("old"));
        ui.set_focus(second);
    });
    assert_eq!(person.property("", "focus"), "F/Second");
    person.write("new");
    assert_eq!(person.property("F/Second", "text"), "new");
    person.key(NONE, Named::Tab);
    person.write("x");
    assert_eq!(person.property("", "focus"), "First");

    let second = person.node("F/Second");
    person.app.update(|_, ui| {
        ui.set_focus(second);
        ui.set_enabled(second, false);
    });
    assert_eq!(person.property("", "focus"), "First");
}

#[test]
fn a_draft_is_not_lost_when_the_application_moves_the_focus() {
    let mut person = Person::new(|ui, window| {
        ui.add(window, "First", Spinner::new(0.0..=9.0, 0.0));
        ui.add(window, "Second", Spinner::new(0.0..=9.0, 0.0));
    });
    person.write("4");
    let second = person.node("Second");
    person.app.update(|_, ui| ui.set_focus(second));
    person.view.sync(&person.app);
    person.write("5");
    assert_eq!(person.property("First", "value"), "4");
}
