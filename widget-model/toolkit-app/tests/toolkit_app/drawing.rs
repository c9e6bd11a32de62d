//! Views that would crash on screen, though every gesture on them works.

use dacapo::custom::iced::Color;
use dacapo::custom::iced::widget::{container, space};
use dacapo::custom::{Appearance, Widget, drawn_by};
use dacapo::widgets::{Activated, Dialog, PushButton, Window};
use dacapo::{Handle, Ui};
use dacapo_protocol::{Failure, Route, codes};
use dacapo_testing::steps::step;

use crate::in_process::Bench;

#[derive(Clone, Copy)]
enum Lamp {
    Sound,
    /// Its own code panics when it is asked for its shapes.
    BadStyle,
    /// Its shapes are given without complaint, and the renderer panics at them.
    BadShape,
}

impl Widget for Lamp {
    fn class(&self) -> &'static str {
        "Lamp"
    }

    fn appearance(&self) -> Appearance {
        drawn_by(|lamp: &Self| {
            let square = container(space().width(20).height(20));
            square.style(|_| lamp.style()).into()
        })
    }
}

impl Lamp {
    fn style(self) -> container::Style {
        match self {
            Self::Sound => container::background(Color::BLACK),
            Self::BadStyle => panic!("no style"),
            Self::BadShape => container::background(Color {
                r: 2.0,
                ..Color::BLACK
            }),
        }
    }
}

/// CR2 calls `change`. No gesture follows it.
fn failure(at_first: Lamp, change: fn(&mut Ui<()>, Parts)) -> Option<Failure> {
    let bench = Bench::new(|ui: &mut Ui<()>| {
        let window = ui.add(ui.application(), "W", Window::new("W").with_size(300, 200));
        let lamp = ui.add(window, "Lamp", at_first);
        ui.add(window, "Idle", PushButton::new("Idle"));
        let go = ui.add(window, "Go", PushButton::new("Go"));
        ui.on(go, move |_, ui, _: &Activated| {
            change(ui, Parts { window, lamp });
        });
    });
    let bench = bench.with_record(&[
        step("W/Idle", "pushBActivate", &[]),
        step("W/Go", "pushBActivate", &[]),
        step("W", "windClose", &[]),
    ]);
    assert_eq!(bench.replay(Route::Direct).0.failure, None);
    bench.replay(Route::View).0.failure
}

struct Parts {
    window: Handle<Window>,
    lamp: Handle<Lamp>,
}

#[track_caller]
fn assert_crashes_at(failure: Option<Failure>, step: Option<&str>) {
    let failure = failure.unwrap();
    assert_eq!(failure.code, codes::PANIC);
    assert_eq!(failure.step.as_ref().map(|step| &*step.id), step);
}

#[test]
fn the_first_window_is_drawn_before_any_step() {
    assert_eq!(failure(Lamp::Sound, |_, _| {}), None);
    assert_crashes_at(failure(Lamp::BadStyle, |_, _| {}), None);
    assert_crashes_at(failure(Lamp::BadShape, |_, _| {}), None);
}

#[test]
fn a_change_is_painted_at_the_step_that_makes_it() {
    let failure = failure(Lamp::Sound, |ui, parts| ui[parts.lamp] = Lamp::BadShape);
    assert_crashes_at(failure, Some("CR2"));
}

#[test]
fn a_window_that_no_step_touches_is_painted_as_it_opens() {
    let failure = failure(Lamp::Sound, |ui, parts| {
        let dialog = ui.add(parts.window, "D", Dialog::modeless("D"));
        ui.add(dialog, "Lamp", Lamp::BadShape);
    });
    assert_crashes_at(failure, Some("CR2"));
}
