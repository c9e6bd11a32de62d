//! A window that lacks the keyboard's focus.

use iced::widget::{button, column, text_input};
use iced::{Event, window};

use super::form::Message::{Did, Text};
use super::form::form;
use super::recording::Recording;
use super::user::User;

/// Those of a capture whose window starts without the focus.
fn warnings(script: fn(&mut User)) -> Vec<String> {
    let sample = form(|form| {
        let name = text_input("Name", &form.text).on_input(Text);
        column![name, button("Add").on_press(Did("add"))].into()
    });
    let recording = Recording::of(&sample, |user| {
        user.session.follow_focus(None);
        script(user);
    });
    recording.warnings
}

#[test]
fn a_field_that_no_key_can_reach_is_warned_of() {
    let words = "Name was clicked while its window did not have the keyboard's focus";
    assert!(warnings(|user| _ = user.click("Name"))[0].starts_with(words));
    let too_late = warnings(|user| {
        user.click("Name").click("Add");
        user.send(Event::Window(window::Event::Focused));
    });
    assert!(too_late[0].starts_with(words));
}

#[test]
fn nothing_is_said_of_a_button_or_if_the_focus_or_a_key_follows_the_click() {
    assert_eq!(warnings(|user| _ = user.click("Add")), [""; 0]);
    assert_eq!(warnings(|user| _ = user.click("Name").write("a")), [""; 0]);
    let focused = warnings(|user| {
        user.click("Name")
            .send(Event::Window(window::Event::Focused));
    });
    assert_eq!(focused, [""; 0]);
}
