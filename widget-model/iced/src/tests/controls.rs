//! Buttons, toggles, sliders and lists.

use iced::widget::{
    button, checkbox, column, combo_box, container, pick_list, progress_bar, radio, row, slider,
    space, text, toggler, vertical_slider,
};
use iced::{Element, Point, Task};

use super::form::Message::{Check, Did, Number, Row, Text};
use super::form::{Form, Message, form};
use super::recording::{Recording, check};
use super::sample::Sample;

#[test]
fn a_button_is_known_by_its_text_its_icon_its_id_or_its_row() {
    let sample = form(|_| {
        let line = |index, name| row![text(name), button("Edit").on_press(Row(index))];
        let swatch = |what| button(space().width(20).height(20)).on_press(Did(what));
        column![
            button("Save").padding(30).on_press(Did("save")),
            button("\u{f1f8}").on_press(Did("delete")),
            button("Disabled"),
            line(0, "Rent"),
            line(1, "Water"),
            container(swatch("red")).id("Red"),
            swatch("blue"),
        ]
        .into()
    });
    check(&sample, |user| {
        user.click_at(user.point("Save", -25.0, -25.0));
        user.click("U+F1F8").click("Disabled").click("Water/Edit");
        user.click("Red");
        user.click_at(user.point("Red", 15.0, 45.0));
        user.click_at(Point::new(400.0, 400.0));
    });
}

#[test]
fn toggles_are_clicked_and_show_their_state_with_or_without_a_label() {
    let sample = form(|form| {
        let size = |label, value| radio(label, value, Some(form.number), Number);
        let tick = |index| checkbox(form.has(index)).on_toggle(move |it| Check(index, it));
        let switch = |index| toggler(form.has(index)).on_toggle(move |it| Check(index, it));
        column![
            tick(0).label("Bold"),
            switch(1).label("Wrap"),
            row![text("Sound"), tick(2)],
            row![text("Light"), switch(3)],
            row![size("Small", 0), size("Large", 1)],
            row![text("Huge"), size("", 2)],
        ]
        .into()
    });
    check(&sample, |user| {
        user.click_at(user.along("Bold", 4.0)).click("Wrap");
        user.click("Sound toggle").click("Light toggle");
        user.click("Large").click("Huge toggle").click("Wrap");
    });
}

fn chores(form: &Form) -> Element<'_, Message> {
    let line = |(index, name)| {
        let done = checkbox(form.has(index)).label("Done");
        row![text(name), done.on_toggle(move |it| Check(index, it))].into()
    };
    column(["Rent", "Water"].into_iter().enumerate().map(line)).into()
}

#[test]
fn a_change_to_the_namesake_in_another_row_fails() {
    let recording = check(&form(chores), |user| _ = user.click("Water/Done"));
    let off_by_one = Sample::new(|form: &mut Form, _| form.update(Check(0, true)), chores);
    recording.assert_fails(&off_by_one, "Rent");
}

#[test]
fn a_change_to_another_cell_with_the_same_text_fails() {
    fn scores(form: &Form) -> Element<'_, Message> {
        let score = |index| text(u8::from(form.has(index)));
        let goal = button("Goal").on_press(Check(1, true));
        row![text("Home"), score(0), text("Away"), score(1), goal].into()
    }
    let recording = Recording::of(&form(scores), |user| _ = user.click("Goal"));
    let own_goal = Sample::new(|form: &mut Form, _| form.update(Check(0, true)), scores);
    recording.assert_fails(&own_goal, "shows");
}

#[test]
fn sliders_reach_the_same_value_at_any_length() {
    let sample = form(|form| {
        column![
            row![text("Volume"), slider(0..=1000, form.number, Number)],
            row![text("Used"), progress_bar(0.0..=1000.0, form.number as f32)],
            row![text("Bass"), vertical_slider(0..=1000, form.number, Number)],
        ]
        .into()
    });
    check(&sample, |user| {
        user.click_at(user.along("Volume slider", 100.0));
        user.drag(user.along("Volume slider", 50.0), Point::new(900.0, 300.0));
        let from = user.point("Bass slider", 8.0, 30.0);
        user.drag(from, user.point("Bass slider", 40.0, 300.0));
        user.drag(user.along("Volume slider", 50.0), Point::new(-20.0, 5.0));
    });
}

#[test]
fn a_key_that_works_what_is_under_the_pointer_replays() {
    let sample = form(|form| row![text("Volume"), slider(0..=10, form.number, Number)].into());
    check(&sample, |user| {
        user.hover("Volume slider").press("ArrowUp ArrowUp");
        user.move_to(Point::new(300.0, 300.0)).press("ArrowUp");
    });
}

fn rooms() -> Vec<String> {
    (0..60).map(|number| format!("Room {number}")).collect()
}

#[test]
fn an_option_is_chosen_by_its_text_however_far_its_menu_is_scrolled() {
    let sample = form(|form| {
        let chosen = Some(form.text.clone()).filter(|it| !it.is_empty());
        let list = pick_list(rooms(), chosen, Text).placeholder("Choose");
        row![text("Place"), list].into()
    });
    check(&sample, |user| {
        user.click("Place list").click("Room 2");
        user.click("Place list").hover("Room 3").scroll(0.0, 900.0);
        user.click_at(Point::new(80.0, 200.0));
        user.click("Place list").click_at(Point::new(500.0, 400.0));
    });
}

#[test]
fn a_click_beside_an_open_menu_chooses_nothing() {
    let sample = form(|_| {
        let list = pick_list(rooms(), None::<String>, Text).width(400);
        column![list, text("A wide note").width(iced::Fill)].into()
    });
    let recording = Recording::of(&sample, |user| {
        user.click("A wide note list");
        user.click_at(user.along("A wide note", 600.0));
    });
    assert_eq!(recording.state, "");
}

struct Search {
    rooms: combo_box::State<String>,
    chosen: Vec<String>,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            rooms: combo_box::State::new(rooms()),
            chosen: Vec::new(),
        }
    }
}

impl std::fmt::Debug for Search {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.chosen.fmt(formatter)
    }
}

#[test]
fn a_combo_box_is_typed_into_and_chosen_from_by_pointer_or_by_key() {
    let sample = Sample::new(
        |search: &mut Search, room: String| {
            search.chosen.push(room);
            Task::none()
        },
        |search| {
            let combo = combo_box(&search.rooms, "Find", search.chosen.last(), |it| it);
            column![combo, text(search.chosen.len())].into()
        },
    );
    let away = Point::new(300.0, 479.0);
    check(&sample, |user| {
        user.click("Find").write("4").wait(1100).click("Room 41");
        user.click("Find").hover("Room 3").scroll(0.0, 900.0);
        user.click_at(Point::new(80.0, 200.0));
        user.click("Find").write("5").press("ArrowDown Enter");
        user.click_at(away).click("Find").write("2").wait(1100);
        user.hover("Room 21").press("Enter");
    });
}
