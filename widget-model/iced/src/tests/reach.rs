//! Clicks on widgets that a person could no longer click.

use dacapo_protocol::{Outcome, Request};
use iced::widget::{button, center, column, container, opaque, space, stack, text};
use iced::{Color, Element};

use super::form::Message::Did;
use super::form::{Form, Message, form};
use super::recording::Recording;
use crate::runtime::Options;

fn go() -> Element<'static, Message> {
    button("Go").on_press(Did("go")).into()
}

fn backdrop() -> Element<'static, Message> {
    let style = |_: &_| container::background(Color::BLACK.scale_alpha(0.5));
    center(text("Sure?")).style(style).into()
}

/// Replays a click on "Go" on another view, and compares no effects.
fn replay_on(view: fn(&Form) -> Element<'_, Message>, strict: bool) -> Outcome {
    let recording = Recording::of(&form(|_| go()), |user| _ = user.click("Go"));
    let request = Request {
        strict,
        ..Request::default()
    };
    let (outcome, _) = recording.replay_as(request, &form(view), Options::default());
    outcome
}

#[test]
fn a_click_under_a_modal_layer_fails() {
    let outcome = replay_on(|_| stack![center(go()), opaque(backdrop())].into(), false);
    let cause = "CR1: \"Go\" is covered by another layer, so a person could not click it";
    assert_eq!(outcome.failure.unwrap().cause, cause);
}

#[test]
fn a_click_that_may_have_missed_warns_and_fails_if_strict() {
    type View = fn(&Form) -> Element<'_, Message>;
    let views: [(View, &str); 4] = [
        (|_| stack![center(go()), backdrop()].into(), "is covered"),
        (
            |_| stack![center(go()), opaque(center("Sure?"))].into(),
            "is covered",
        ),
        (|_| container(go()).height(0).into(), "has no room"),
        (|_| column![space().height(900), go()].into(), "has no room"),
    ];
    for (view, words) in views {
        let outcome = replay_on(view, false);
        assert_eq!(outcome.failure, None);
        assert!(outcome.warnings[0].contains(words), "{outcome:?}");
        assert!(replay_on(view, true).failure.unwrap().cause.contains(words));
    }
}

#[test]
fn a_clear_layer_that_lets_clicks_through_is_no_cover() {
    let outcome = replay_on(|_| stack![center(go()), center("Saved")].into(), true);
    assert_eq!((outcome.failure, outcome.warnings), (None, Vec::new()));
}
