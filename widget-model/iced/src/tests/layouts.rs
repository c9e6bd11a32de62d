//! Widgets that only hold others, and layers above the window.

use iced::widget::{
    button, center, checkbox, column, container, float, grid, keyed_column, mouse_area, opaque,
    pane_grid, pin, responsive, slider, stack, table, text, themer,
};
use iced::{Element, Point, Size, Task, Theme, Vector};

use super::form::Message::{Check, Did, Row};
use super::form::form;
use super::recording::{Recording, check};
use super::sample::Sample;
use crate::runtime::Options;

#[test]
fn a_button_is_found_within_every_kind_of_container() {
    let sample = form(|_| {
        let go = |name| Element::from(button(name).on_press(Did(name)));
        let name = table::column("Name", |row: usize| text!("Item {row}"));
        let action = table::column("Action", |row| button("Drop").on_press(Row(row)));
        column![
            table([name, action], 0..2),
            grid([go("Cell A"), go("Cell B")]).columns(2).height(40.0),
            keyed_column([(1, go("Keyed"))]),
            themer(Some(Theme::Dracula), go("Themed")),
            pin(go("Pinned")).x(90).y(5).height(45),
            responsive(move |_| go("Responsive")),
        ]
        .into()
    });
    check(&sample, |user| {
        user.click("Item 1");
        user.click_at(user.along("Item 1", 90.0));
        for name in ["Cell B", "Keyed", "Themed", "Pinned", "Responsive"] {
            user.click(name);
        }
    });
}

#[test]
fn a_float_is_clicked_where_it_floats() {
    let sample = form(|form| {
        let moved = float(button("Moved").on_press(Did("moved")));
        let grown = float(button("Grown").on_press(Did("grown")));
        column![
            checkbox(form.has(0))
                .label("Plain")
                .on_toggle(|it| Check(0, it)),
            container(grown.scale(1.5)).padding(40),
            moved.translate(|_, _| Vector::new(200.0, 50.0)),
        ]
        .into()
    });
    check(&sample, |user| {
        user.click("Grown").click("Plain");
        user.click_at(user.bounds("Moved").center() + Vector::new(200.0, 50.0));
    });
}

#[test]
fn a_modal_layer_takes_the_clicks_on_what_shows_through_it() {
    let sample = form(|form| {
        let base = column![
            button("Open").on_press(Check(0, true)),
            button("Beneath").on_press(Did("beneath")),
        ];
        let mut layers = stack![container(base).center(iced::Fill).align_left(iced::Fill)];
        if form.has(0) {
            let dialog = container(button("OK").on_press(Did("ok"))).padding(40);
            let backdrop = mouse_area(center(opaque(dialog))).on_press(Check(0, false));
            layers = layers.push(opaque(backdrop));
        }
        layers.into()
    });
    check(&sample, |user| {
        user.click("Open").click("OK");
        user.click_at(user.point("OK", -35.0, -35.0));
        user.click("Beneath").click("Beneath");
    });
}

struct Panes(pane_grid::State<&'static str>);

impl Default for Panes {
    fn default() -> Self {
        let (mut panes, first) = pane_grid::State::new("Left");
        panes.split(pane_grid::Axis::Vertical, first, "Right");
        Self(panes)
    }
}

impl std::fmt::Debug for Panes {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let regions = self
            .0
            .layout()
            .pane_regions(0.0, 0.0, Size::new(20.0, 20.0));
        regions.fmt(formatter)
    }
}

#[derive(Clone, Debug)]
enum PaneMessage {
    Clicked(#[expect(dead_code, reason = "it is there to be listed")] pane_grid::Pane),
    /// In per cent, as a pane is a whole number of pixels wide.
    Resized(pane_grid::Split, f32),
    Dragged(pane_grid::DragEvent),
}

#[test]
fn panes_are_clicked_and_resized_at_any_size_and_moved_at_their_own() {
    let update = |panes: &mut Panes, message| {
        match message {
            PaneMessage::Resized(split, share) => panes.0.resize(split, share / 100.0),
            PaneMessage::Dragged(pane_grid::DragEvent::Dropped { pane, target }) => {
                panes.0.drop(pane, target);
            }
            PaneMessage::Clicked(_) | PaneMessage::Dragged(_) => {}
        }
        Task::none()
    };
    let sample = Sample::new(update, |panes| {
        let grid = pane_grid(&panes.0, |_, name, _| {
            let title = pane_grid::TitleBar::new(text(*name)).padding(10);
            pane_grid::Content::new(center(text!("{name} body"))).title_bar(title)
        });
        grid.on_click(PaneMessage::Clicked)
            .on_resize(10, |it| {
                PaneMessage::Resized(it.split, (it.ratio * 100.0).round())
            })
            .on_drag(PaneMessage::Dragged)
            .into()
    });
    check(&sample, |user| {
        user.click_at(Point::new(500.0, 400.0));
        user.drag(Point::new(321.0, 300.0), Point::new(256.0, 310.0));
    });
    let swapped = Recording::of(&sample, |user| {
        user.drag(Point::new(150.0, 20.0), Point::new(480.0, 240.0));
    });
    swapped.assert_replays(&sample, &[Options::default()]);
}

#[test]
fn a_slider_that_only_gets_wider_keeps_its_percent() {
    let sample = form(|form| {
        let width = if form.has(0) { 300 } else { 100 };
        let level = slider(0..=100, 40, |_| Did("slid")).width(width);
        let widen = button("Widen").on_press(Check(0, true));
        column![widen, level].width(400).into()
    });
    let recording = Recording::of(&sample, |user| _ = user.click("Widen"));
    // Only the state at start-up has it.
    assert_eq!(recording.baseline().matches("percent").count(), 1);
}
