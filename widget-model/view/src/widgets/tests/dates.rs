//! A date field and its calendar.

use dacapo_model::widgets::{Accepted, DateField, Dialog};
use iced::keyboard::Modifiers;
use iced::keyboard::key::Named;
use iced::mouse::Button;
use jiff::civil::date;

use super::person::{NONE, Person};
use crate::hit_target::Part;

/// In a dialog that is too small for the calendar.
fn with_date_field() -> Person {
    Person::new(|ui, window| {
        let dialog = ui.add(window, "D", Dialog::modal("D"));
        let range = date(2027, 1, 1)..=date(2027, 5, 30);
        ui.add(
            dialog,
            "It",
            DateField::new(date(2027, 1, 31)).with_range(range),
        );
        ui.on(dialog, |log, _, _: &Accepted| log.push("accepted"));
    })
}

#[test]
fn a_day_is_picked_with_the_keyboard() {
    let mut person = with_date_field();
    person.key(Modifiers::ALT, Named::ArrowDown);
    for key in [Named::PageDown, Named::ArrowDown, Named::ArrowLeft] {
        person.key(NONE, key);
    }
    assert_eq!(person.property("D/It", "value"), "2027-01-31");
    person.key(NONE, Named::Enter);
    assert_eq!(person.property("D/It", "value"), "2027-03-06");
    person.key(NONE, Named::ArrowUp);
    assert_eq!(person.property("D/It", "value"), "2027-03-07");
}

#[test]
fn a_day_is_picked_with_the_mouse_but_none_outside_the_range() {
    let mut person = with_date_field();
    let field = person.node("D/It");
    person.click(Button::Left, Part::Calendar.of(field));
    person.click(Button::Left, Part::Months(12).of(field));
    person.click(Button::Left, Part::Day(date(2027, 5, 31)).of(field));
    assert_eq!(person.property("D/It", "value"), "2027-01-31");
    person.click(Button::Left, Part::Day(date(2027, 5, 29)).of(field));
    assert_eq!(person.property("D/It", "value"), "2027-05-29");
}

#[test]
fn a_text_that_is_no_date_is_explained_and_keeps_its_dialog_open() {
    let mut person = with_date_field();
    person.write("2027-02-30");
    person.key(NONE, Named::Enter);
    assert!(person.app.state().is_empty());
    let (_, reason) = person.view.state.refusal.as_ref().unwrap();
    assert_eq!(
        reason,
        r#"Enter a date such as 2027-12-31, not "2027-02-30""#
    );
}
