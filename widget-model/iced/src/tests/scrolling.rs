//! Scrollables. A replay scrolls by itself, unless the application hears of it.

use iced::widget::scrollable::{Direction, Scrollbar};
use iced::widget::{Column, button, column, row, scrollable, sensor, text, text_input};
use iced::{Fill, Point};

use super::form::Message::{Check, Number, Row, Text};
use super::form::{Message, form};
use super::recording::{Recording, check};
use crate::runtime::Options;

fn rows<'a>(numbers: std::ops::Range<usize>) -> Column<'a, Message> {
    let line = |number| {
        let open = button("Open").on_press(Row(number));
        row![text!("Row {number}").width(100), open].into()
    };
    column(numbers.map(line)).width(Fill)
}

#[test]
fn a_row_is_scrolled_to_in_a_list_within_a_list() {
    let sample = form(|_| {
        let inner = scrollable(rows(100..140)).height(120);
        scrollable(column![rows(0..30), inner, rows(30..60)]).into()
    });
    check(&sample, |user| {
        user.hover("Row 1").scroll(0.0, 800.0).click("Row 28/Open");
        user.hover("Row 101")
            .scroll(0.0, 620.0)
            .click("Row 121/Open");
        user.hover("Row 28").scroll(0.0, -800.0).click("Row 0/Open");
    });
}

#[test]
fn a_list_may_run_across_or_be_anchored_at_its_end() {
    let sample = form(|_| {
        let tab = |number| button(text!("Tab {number}")).on_press(Row(number)).into();
        let across = Direction::Horizontal(Scrollbar::new().spacing(0));
        let tabs = scrollable(row((0..40).map(tab))).direction(across);
        column![tabs, scrollable(rows(0..60)).anchor_bottom()].into()
    });
    check(&sample, |user| {
        user.hover("Tab 1").scroll(1500.0, 0.0).click("Tab 25");
        user.click("Row 58/Open").scroll(0.0, -700.0);
        user.click("Row 28/Open").scroll(0.0, -2000.0);
        user.click("Row 0/Open");
    });
}

#[test]
fn scrolling_that_the_application_hears_of_is_one_step() {
    let sample = form(|form| {
        let tenths = |it: scrollable::Viewport| (it.relative_offset().y * 10.0).round() as i32;
        let list = scrollable(rows(0..90)).on_scroll(move |it| Number(tenths(it)));
        column![text!("At {}", form.number), list].into()
    });
    check(&sample, |user| {
        user.hover("Row 1").scroll(0.0, 300.0).scroll(0.0, 400.0);
        user.wait(1100);
        user.drag(Point::new(635.0, 170.0), Point::new(635.0, 479.0));
        user.click("Row 89/Open");
    });
}

#[test]
fn a_scroll_bar_above_a_field_is_no_click_on_the_field() {
    let sample = form(|_| {
        let field = |number| text_input(&format!("Field {number}"), "").on_input(Text);
        scrollable(column((0..60).map(|it| field(it).into()))).into()
    });
    check(&sample, |user| {
        user.drag(Point::new(635.0, 20.0), Point::new(635.0, 479.0));
        assert!(user.bounds("Field 59").y < 480.0);
        user.click("Field 59").write("x");
    });
}

#[test]
fn scrolling_that_a_sensor_notices_is_a_step() {
    let sample = form(|form| {
        let end = sensor(text("The end")).on_show(|_| Check(0, true));
        let status = text(if form.has(0) { "Read" } else { "Unread" });
        column![status, scrollable(column![rows(0..60), end])].into()
    });
    check(&sample, |user| _ = user.hover("Row 1").scroll(0.0, 5000.0));
}

#[test]
fn a_list_that_grows_at_its_end_replays() {
    let sample = form(|form| {
        let more = usize::from(form.has(0));
        let is_late = |it: scrollable::Viewport| it.relative_offset().y > 0.9;
        let list = scrollable(rows(0..40 + 3 * more));
        list.on_scroll(move |it| Check(more, is_late(it))).into()
    });
    check(&sample, |user| {
        user.hover("Row 1").scroll(0.0, 5000.0).scroll(0.0, -300.0);
    });
}

#[test]
fn a_turn_that_scrolls_nothing_reaches_a_listener() {
    let sample = form(|_| scrollable(rows(0..60)).into()).subscription(|_| {
        iced::event::listen_with(|event, _, _| match event {
            iced::Event::Mouse(iced::mouse::Event::WheelScrolled { .. }) => Some(Row(0)),
            _ => None,
        })
    });
    let recording = Recording::of(&sample, |user| {
        user.hover("Row 1").scroll(0.0, -50.0).scroll(0.0, -50.0);
    });
    recording.assert_replays(&sample, &[Options::default()]);
}
