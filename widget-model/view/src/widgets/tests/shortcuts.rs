//! Shortcuts on several layouts, with the caret in a field.

use dacapo_model::widgets::{Activated, Editor, Menu, MenuBar, MenuItem, Spinner};
use dacapo_model::{Key, Shortcut, Widget};
use iced::keyboard::Modifiers;
use iced::keyboard::key::{Code, Named};

use super::person::{CTRL, NONE, Person};

fn with_shortcut(keys: Shortcut, field: impl Widget) -> Person {
    Person::new(|ui, window| {
        let bar = ui.add(window, "Bar", MenuBar::new());
        let menu = ui.add(bar, "File", Menu::new("Файл"));
        let item = ui.add(menu, "Item", MenuItem::new("Item").with_shortcut(keys));
        ui.on(item, |log, _, _: &Activated| log.push("chosen"));
        ui.add(window, "It", field);
    })
}

#[test]
fn a_shortcut_works_on_any_layout_and_types_nothing() {
    let strokes = [
        ("US", '0', Code::Digit0, '0', '0'),
        ("Caps Lock", 'S', Code::KeyS, 's', 'S'),
        ("Russian", 'S', Code::KeyS, 'ы', 'ы'),
        ("Russian, Caps Lock", 'S', Code::KeyS, 'ы', 'Ы'),
        ("Russian sign", ',', Code::Comma, 'б', 'б'),
        ("Greek", 'Q', Code::KeyQ, ';', ';'),
        ("AZERTY letter", 'Q', Code::KeyA, 'q', 'q'),
        ("AZERTY digit", '0', Code::Digit0, 'à', 'à'),
        ("AZERTY sign", '-', Code::Digit6, '-', '-'),
    ];
    for (layout, wanted, place, base, typed) in strokes {
        for editor in [Editor::new(""), Editor::multiline("")] {
            let mut person = with_shortcut(Shortcut::new(wanted).ctrl(), editor);
            person.stroke(CTRL, place, base, typed);
            assert_eq!(*person.app.state(), ["chosen"], "{layout}");
            assert_eq!(person.property("It", "text"), "", "{layout}");
        }
    }
}

#[test]
fn a_latin_layouts_sign_is_not_the_letter_in_its_place() {
    let mut person = with_shortcut(Shortcut::new('W').ctrl(), Editor::new(""));
    person.stroke(CTRL, Code::KeyW, ',', ',');
    assert!(person.app.state().is_empty());
    assert_eq!(person.property("It", "text"), "");
}

#[test]
fn alt_gr_types() {
    let mut person = with_shortcut(Shortcut::new('E').ctrl().alt(), Editor::new(""));
    person.stroke(NONE, Code::KeyE, 'e', '€');
    assert_eq!(person.property("It", "text"), "€");
    assert!(person.app.state().is_empty());
}

#[test]
fn ctrl_enter_is_a_shortcut_and_breaks_no_line() {
    let mut person = with_shortcut(Shortcut::new(Key::Enter).ctrl(), Editor::multiline(""));
    person.key(CTRL, Named::Enter);
    assert_eq!(*person.app.state(), ["chosen"]);
    assert_eq!(person.property("It", "text"), "");
}

#[test]
fn alt_opens_a_menu_whose_initial_is_not_latin() {
    let mut person = with_shortcut(Shortcut::new('S').ctrl(), Editor::new(""));
    person.stroke(Modifiers::ALT, Code::KeyA, 'ф', 'ф');
    assert_eq!(person.view.state.popups[0].node, person.node("Bar/File"));
}

#[test]
fn undo_is_the_applications_once_the_field_has_nothing_of_its_own() {
    let mut person = with_shortcut(Shortcut::new('Z').ctrl(), Spinner::new(0.0..=9.0, 1.0));
    person.write("5");
    person.ctrl('z');
    assert!(person.app.state().is_empty());
    person.ctrl('y');
    person.key(NONE, Named::Enter);
    person.ctrl('z');
    assert_eq!(*person.app.state(), ["chosen"]);
    assert_eq!(person.property("It", "value"), "5");
}
