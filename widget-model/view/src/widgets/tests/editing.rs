//! Undo, the clipboard and the menu of fields.

use dacapo_model::Widget;
use dacapo_model::widgets::{ContextMenu, Editor, MenuItem, Spinner};
use iced::keyboard::key::Named;
use iced::mouse::Button;

use super::person::{CTRL, NONE, Person, SHIFT};
use crate::editing::EditCommand;
use crate::hit_target::Part;

fn with_field(widget: impl Widget) -> Person {
    Person::new(|ui, window| {
        ui.add(window, "It", widget);
    })
}

fn editors() -> [Person; 3] {
    [
        Editor::new(""),
        Editor::multiline(""),
        Editor::path_to_read(""),
    ]
    .map(with_field)
}

fn shown(person: &Person) -> String {
    match person.view.state.draft_of(person.node("It")) {
        Some(draft) => draft.to_owned(),
        None => person.property("It", "text"),
    }
}

fn choose(person: &mut Person, command: EditCommand) {
    let field = person.focus();
    person.click(Button::Right, field);
    person.click(Button::Left, Part::EditCommand(command).of(field.node));
}

#[test]
fn typing_is_undone_and_redone_by_words_and_the_caret_follows() {
    for mut person in editors() {
        person.write("één two");
        person.ctrl('z');
        assert_eq!(shown(&person), "één ");
        person.ctrl('z');
        assert_eq!(shown(&person), "");
        person.ctrl('y');
        person.key(NONE, Named::Home);
        person.ctrl('y');
        person.write("!");
        assert_eq!(shown(&person), "één two!");
    }
}

#[test]
fn a_spinners_draft_is_undone() {
    let mut person = with_field(Spinner::new(0.0..=100.0, 7.0));
    person.write("42");
    person.ctrl('z');
    person.write("1");
    person.key(NONE, Named::Enter);
    assert_eq!(person.property("It", "value"), "71");
}

#[test]
fn shift_insert_pastes_the_clipboard_and_the_middle_button_the_primary_selection() {
    for mut person in editors() {
        person.clipboard.standard = Some("nut".into());
        person.clipboard.primary = Some("bolt".into());
        person.key(SHIFT, Named::Insert);
        // At once after a click, as it must not count as the second of a double one.
        person.click(Button::Left, person.focus());
        person.click(Button::Middle, person.focus());
        assert_eq!(shown(&person), "nutbolt");
    }
}

#[test]
fn what_a_person_selects_becomes_the_primary_selection() {
    for mut person in editors() {
        person.write("nuts");
        assert_eq!(person.clipboard.primary, None);
        person.key(SHIFT, Named::ArrowLeft);
        assert_eq!(person.clipboard.primary.as_deref(), Some("s"));
    }
}

#[test]
fn the_menu_works_on_the_selection_and_undoes() {
    for mut person in editors() {
        person.write("nut");
        choose(&mut person, EditCommand::SelectAll);
        choose(&mut person, EditCommand::Cut);
        assert_eq!(shown(&person), "");
        choose(&mut person, EditCommand::Paste);
        choose(&mut person, EditCommand::Paste);
        assert_eq!(shown(&person), "nutnut");

        person.key(SHIFT, Named::F10);
        person.key(NONE, Named::ArrowDown);
        person.key(NONE, Named::Enter);
        assert_eq!(shown(&person), "nut");
    }
}

#[test]
fn an_applications_own_menu_wins() {
    let mut person = Person::new(|ui, window| {
        let editor = ui.add(window, "It", Editor::new(""));
        let menu = ui.add(editor, "Menu", ContextMenu::new());
        ui.add(menu, "Item", MenuItem::new("Item"));
    });
    person.click(Button::Right, person.focus());
    assert_eq!(person.view.state.popups[0].node, person.node("It/Menu"));
    person.key(NONE, Named::Escape);
    person.key(SHIFT, Named::F10);
    assert_eq!(person.view.state.popups[0].node, person.node("It/Menu"));
}

#[test]
fn a_password_never_leaves_its_field_and_stays_erased() {
    let mut person = with_field(Editor::password());
    person.write("secret");
    person.ctrl('a');
    person.ctrl('c');
    person.ctrl('x');
    person.key(CTRL, Named::Insert);
    choose(&mut person, EditCommand::Copy);
    person.key(NONE, Named::Escape);
    assert_eq!(shown(&person), "secret");
    person.key(SHIFT, Named::Delete);
    person.ctrl('z');
    assert_eq!(shown(&person), "");
    assert_eq!(person.clipboard.standard, None);
    assert_eq!(person.clipboard.primary, None);
}

#[test]
fn a_read_only_editor_is_copied_from_and_not_changed() {
    for mut editor in [Editor::new("fixed"), Editor::multiline("fixed")] {
        editor.set_read_only(true);
        let mut person = with_field(editor);
        person.ctrl('a');
        person.ctrl('x');
        person.ctrl('v');
        person.click(Button::Middle, person.focus());
        assert_eq!(person.clipboard.standard.as_deref(), Some("fixed"));
        assert_eq!(shown(&person), "fixed");
    }
}
