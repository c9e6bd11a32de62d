//! Views in which the nearest or the plainest name would be a poor one.

use iced::Font;
use iced::widget::{button, checkbox, column, container, row, text, text_input, toggler};

use super::form::Message::{Check, Did, Row, Text};
use super::form::form;
use super::recording::{Recording, check};

const ICONS: Font = Font::with_name("Shop Icons");

#[test]
fn a_letter_of_an_icon_font_is_an_icon_even_if_it_has_no_room() {
    let sample = form(|form| {
        let icon = |letter| text(letter).font(ICONS);
        let star = toggler(form.has(0)).label("g").font(ICONS);
        let badge = container(icon("V")).max_width(0);
        column![
            button(icon("a")).on_press(Did("icon")),
            button("a").on_press(Did("letter")),
            star.on_toggle(|it| Check(0, it)),
            form.has(0).then_some(badge),
        ]
        .into()
    });
    check(&sample, |user| {
        user.click("U+0061").click("a").click("U+0067");
    });
}

#[test]
fn a_widget_takes_its_name_from_words_and_not_from_an_icon_or_a_figure() {
    let sample = form(|form| {
        let line = |index, name, size| {
            let cells = row![
                text("\u{e313}"),
                checkbox(form.has(index)).on_toggle(move |it| Check(index, it)),
                button(name).on_press(Did(name)),
                text(size),
                button("Drop").on_press(Row(index)),
            ];
            container(cells).id(name)
        };
        column![
            line(0, "Apples", "46 kg"),
            line(1, "Pears", "8 kg"),
            row![" Limit: ", text_input("0", &form.text).on_input(Text)],
        ]
        .into()
    });
    check(&sample, |user| {
        user.click("Pears toggle")
            .click("Pears")
            .click("Pears/Drop");
        user.click("Limit field").write("5");
    });
}

#[test]
fn one_of_several_rows_that_read_alike_is_warned_of() {
    let sample = form(|_| {
        let line = |index, name| row![text(name), button("Drop").on_press(Row(index))];
        column![line(0, "Figs"), line(1, "Figs"), line(2, "Pears"), "Ready"].into()
    });
    let recording = Recording::of(&sample, |user| {
        user.click("Pears/Drop").click("Drop#2");
    });
    let [warning] = &recording.warnings[..] else {
        panic!("{:?}", recording.warnings);
    };
    assert!(warning.contains("Drop#2/ is known only by its position"));
}
