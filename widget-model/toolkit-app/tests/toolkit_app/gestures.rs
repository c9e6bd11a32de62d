//! Faults of the view, which a plain replay cannot see.

use dacapo::custom::iced::widget::button;
use dacapo::custom::{Appearance, Context, Input, Refusal, Widget, drawn_by};
use dacapo::widgets::*;
use dacapo::{Extent, Handle, Layout, Ui};
use dacapo_protocol::Route;
use dacapo_testing::steps::step;

use crate::in_process::Bench;

/// Replays a push of `It` both ways, and gives what the replay through the view found.
fn fault(fill: impl Fn(&mut Ui<()>, Handle<Window>)) -> Option<String> {
    let bench = Bench::new(|ui: &mut Ui<()>| {
        let window = ui.add(ui.application(), "W", Window::new("W").with_size(300, 200));
        fill(ui, window);
    });
    let bench = bench.with_record(&[
        step("W/It", "pushBActivate", &[]),
        step("W", "windClose", &[]),
    ]);
    assert_eq!(bench.replay(Route::Direct).0.failure, None);
    let failure = bench.replay(Route::View).0.failure?;
    assert_eq!(failure.code, 10);
    assert_eq!(failure.step.as_ref().unwrap().id, "CR1");
    let root = "CATCommandSelector/CATApplication/";
    Some(failure.found.replace(root, ""))
}

struct Miswired;

impl Widget for Miswired {
    fn class(&self) -> &'static str {
        "Miswired"
    }

    fn apply(&mut self, _: &Input, _: &mut Context<'_>) -> Result<(), Refusal> {
        Ok(())
    }

    fn appearance(&self) -> Appearance {
        drawn_by(|_: &Self| button("Save").on_press(Input::new("Delete")).into())
    }
}

#[test]
fn a_miswired_button() {
    let found = fault(|ui, window| {
        ui.add(window, "It", Miswired);
    });
    assert_eq!(found.unwrap(), "that it gives Delete on W/It/");
}

#[test]
fn a_covered_button() {
    let found = fault(|ui, window| {
        let stack = ui.layout(window, Layout::stack());
        ui.add(stack, "It", PushButton::new("Under"));
        let cover = ui.add(stack, "Cover", PushButton::new("Cover"));
        ui.set_enabled(cover, false);
    });
    assert_eq!(
        found.unwrap(),
        "that it gives nothing; it is covered by W/Cover/"
    );
}

#[test]
fn a_button_of_no_size() {
    let found = fault(|ui, window| {
        let it = ui.add(window, "It", PushButton::new("It"));
        ui.set_size(it, Extent::Fixed(0.0), Extent::Fixed(0.0));
    });
    assert_eq!(found.unwrap(), "that it takes no room in its window");
}

#[test]
fn a_button_that_is_pushed_out_of_its_window_fails_unless_it_can_be_scrolled_to() {
    let far = |layout: Layout| {
        fault(move |ui, window| {
            let area = ui.layout(window, layout);
            let spacer = Layout::spacer().size(Extent::Natural, Extent::Fixed(5000.0));
            ui.layout(area, spacer);
            ui.add(area, "It", PushButton::new("It"));
        })
    };
    assert!(far(Layout::column()).unwrap().contains("size is"));
    assert_eq!(far(Layout::scroll()), None);
}

#[test]
fn a_button_behind_a_modal_dialog() {
    let found = fault(|ui, window| {
        ui.add(window, "It", PushButton::new("It"));
        ui.add(window, "Dialog", Dialog::modal(""));
    });
    assert_eq!(found.unwrap(), "the modal W/Dialog/ in the way");
}
