//! Text inputs, editors and rich text.

use std::fmt;

use iced::mouse::Button;
use iced::widget::text_editor::{Action, Content};
use iced::widget::{button, column, rich_text, span, text, text_editor, text_input};
use iced::{Event, Task};
use iced_program::core::input_method;

use super::form::Message::{Did, Text};
use super::form::{Form, Message, form};
use super::recording::check;
use super::sample::Sample;

fn field() -> Sample<Form, Message> {
    form(|form| {
        let name = text_input("Name", &form.text).on_input(Text).width(200);
        column![name.on_submit(Did("submit")), button("Other")].into()
    })
}

#[test]
fn a_field_takes_text_at_its_caret_and_over_its_selection() {
    check(&field(), |user| {
        user.click("Name").write("Hello wide World!");
        user.click_at(user.along("Name", 23.0)).write("é");
        user.drag(user.along("Name", 56.0), user.along("Name", 88.0));
        user.write("ß").press("Home Delete Enter");
        user.move_to(user.along("Name", 12.0));
        user.tap(Button::Left).tap(Button::Left);
        user.send(Event::InputMethod(input_method::Event::Commit("Ω".into())));
        user.press("Ctrl+a Backspace").click("Other");
    });
}

#[test]
fn a_caret_is_placed_in_a_text_that_overflows_its_field() {
    check(&field(), |user| {
        user.click("Name");
        user.write("one two three four five six seven eight nine ten");
        user.click_at(user.along("Name", 20.0)).write("<");
        user.click("Other");
        user.click_at(user.along("Name", 185.0)).write(">");
        user.click("Other");
        user.drag(user.along("Name", 185.0), user.along("Name", 100.0));
        user.write("-").click("Other");
        user.drag(user.along("Name", 100.0), user.along("Name", 185.0));
        user.write("+");
    });
}

struct Notes(Content);

impl Default for Notes {
    fn default() -> Self {
        let lines: Vec<String> = (0..40).map(|number| format!("Line {number}")).collect();
        Self(Content::with_text(&lines.join("\n")))
    }
}

impl fmt::Debug for Notes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.text().fmt(formatter)
    }
}

fn editor() -> Sample<Notes, Action> {
    let update = |notes: &mut Notes, action| {
        notes.0.perform(action);
        Task::none()
    };
    Sample::new(update, |notes| {
        let editor = text_editor(&notes.0).on_action(|it| it).height(iced::Fill);
        column![text("Notes"), editor].into()
    })
}

#[test]
fn an_editor_takes_text_at_a_line_and_a_column() {
    check(&editor(), |user| {
        user.click_at(user.point("Notes editor", 24.0, 36.0));
        user.write("X").press("Enter");
        let from = user.point("Notes editor", 6.0, 78.0);
        user.drag(from, user.point("Notes editor", 24.0, 99.0));
        user.press("Delete");
    });
}

#[test]
fn a_line_of_an_editor_is_scrolled_to() {
    check(&editor(), |user| {
        user.click_at(user.point("Notes editor", 200.0, 445.0));
        user.write("!").scroll(0.0, 40.0);
        user.click_at(user.point("Notes editor", 6.0, 15.0));
        user.write("?");
    });
}

#[test]
fn a_link_is_hit_at_any_text_size() {
    let sample = form(|_| {
        let spans = [
            span("To go on, which you need not do, you must first read the "),
            span("terms").link("terms"),
            span(" and the "),
            span("FAQ").link("faq"),
        ];
        rich_text(spans).on_link_click(Did).into()
    });
    check(&sample, |user| {
        let all = user.bounds("@0");
        user.click_at(user.along("@0", all.width - 12.0));
        user.click_at(user.along("@0", all.width - 110.0));
    });
}
