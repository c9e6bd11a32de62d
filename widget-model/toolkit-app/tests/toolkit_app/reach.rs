//! Which modal dialog is in front, and input that no person could give.

use dacapo::widgets::{Activated, Dialog, Label, PushButton, Window};
use dacapo::{Extent, Layout, Ui};
use dacapo_format::{Interaction, StatusWord};
use dacapo_model::{Action, Input};
use dacapo_protocol::{Outcome, Request, Route, codes};
use dacapo_testing::steps::step;

use crate::in_process::{Bench, give};

/// Two modal dialogs that are made hidden, and shown in the reverse of the order of their making.
fn build(ui: &mut Ui<()>) {
    let window = ui.add(ui.application(), "W", Window::new("W"));
    let mut front = None;
    for name in ["Confirm", "Options"] {
        let dialog = ui.add(window, name, Dialog::modal(name));
        ui.set_visible(dialog, false);
        let go = ui.add(dialog, "Go", PushButton::new("Go"));
        ui.on(go, move |_, ui, _: &Activated| match front {
            Some(front) => ui.set_visible(front, true),
            None => ui.quit(),
        });
        front = Some(dialog);
    }
    let open = ui.add(window, "Open", PushButton::new("Open"));
    ui.on(open, move |_, ui, _: &Activated| {
        ui.set_visible(front.unwrap(), true);
    });
    let off = ui.add(window, "Off", PushButton::new("Off"));
    ui.set_enabled(off, false);
}

fn push(path: &str) -> Interaction {
    step(&format!("W/{path}"), "pushBActivate", &[])
}

/// Whether a baseline was written comes second.
fn replay(steps: &[Interaction], update: bool) -> (Outcome, bool) {
    let bench = Bench::new(build).with_record(steps);
    let request = Request {
        update,
        effects: update,
        ..Request::default()
    };
    let (outcome, _) = bench.replay_as(request);
    (outcome, bench.scenario().baseline("effects").exists())
}

#[test]
fn the_modal_dialog_that_was_shown_last_is_in_front() {
    let steps = ["Open", "Options/Go", "Confirm/Go"].map(push);
    let (outcome, _) = replay(&steps, false);
    assert_eq!(outcome.failure, None);
    assert_eq!(outcome.warnings, [""; 0]);

    let steps = ["Open", "Options/Go", "Options/Go", "Confirm/Go"].map(push);
    let (outcome, _) = replay(&steps, false);
    assert_eq!(outcome.failure, None);
    let warning = &outcome.warnings[0];
    assert!(warning.starts_with("CR3: ") && warning.contains("W/Confirm/ is open"));
}

#[test]
fn an_update_refuses_input_that_no_person_could_give() {
    let behind_a_dialog = ["Open", "Open", "Options/Go", "Confirm/Go"].map(push);
    let mut to_a_disabled_node = ["Off", "Open", "Options/Go", "Confirm/Go"].map(push);
    to_a_disabled_node[0].data[1] = StatusWord::new(true, false).into();

    for steps in [behind_a_dialog, to_a_disabled_node] {
        assert_eq!(replay(&steps, false).0.failure, None);
        let (outcome, has_baseline) = replay(&steps, true);
        assert_eq!(outcome.code(), codes::STATE);
        assert!(!has_baseline);
    }
}

#[test]
fn a_capture_warns_of_just_the_steps_that_the_view_has_no_room_for() {
    for (width, has_room) in [(600, true), (300, false)] {
        let bench = Bench::new(|ui: &mut Ui<()>| {
            let window = ui.add(
                ui.application(),
                "W",
                Window::new("W").with_size(width, 200),
            );
            let row = ui.layout(window, Layout::row());
            let wide = ui.add(row, "Wide", Label::new("Wide"));
            ui.set_size(wide, Extent::Fixed(400.0), Extent::Fixed(30.0));
            let go = ui.add(row, "Go", PushButton::new("Go"));
            ui.on(go, |_, _, _: &Activated| {});
        });
        let mut live = bench.capture();
        give(&mut live, "W/Go", |node| {
            node.widget().input_for(Action::Click).unwrap()
        });
        give(&mut live, "W", |_| {
            Input::new("CATDlgWindCloseNotification")
        });
        let warnings = live.conclude(None).warnings;
        let is_warned = warnings.iter().any(|it| it.contains("W/Go/ has no room"));
        assert_eq!(is_warned, !has_room, "{warnings:?}");
        assert_eq!(bench.replay(Route::View).0.failure.is_none(), has_room);
    }
}
