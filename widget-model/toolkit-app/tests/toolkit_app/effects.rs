//! What our toolkit says has changed.

use dacapo_format::effect_lines;
use dacapo_model::widgets::{Activated, Dialog, Label, List, PushButton, Window};
use dacapo_model::{Action, App, Extent, Settings, Ui};
use dacapo_target::Target;
use dacapo_toolkit_app::ToolkitApp;

fn build(ui: &mut Ui<()>) {
    let window = ui.add(ui.application(), "W", Window::new("W"));
    let go = ui.add(window, "Go", PushButton::new("Go"));
    let list = ui.add(window, "List", List::new(["a", "b", "c"]));
    let clock = ui.add(window, "Clock", Label::new(""));
    ui.mark_volatile(clock, "text");
    for number in 0..1000 {
        ui.add(window, &number.to_string(), Label::new("untouched"));
    }
    ui.on(go, move |_, ui, _: &Activated| {
        ui[list].set_rows(["a", "B", "c"]);
        ui[clock].set_text("12:00");
        ui.destroy(go);
        let dialog = ui.add(window, "Dialog", Dialog::modal("Hi"));
        ui.set_enabled(dialog, false);
        ui.set_size(list, Extent::Fill, Extent::Fixed(9.0));
    });
}

#[test]
fn effects_say_what_changed_and_read_only_the_nodes_that_were_touched() {
    let mut app = ToolkitApp::new(Box::new(App::new(Settings::none(), build)));
    app.take_effects(&|text| text);
    let go = app
        .find(&"CATCommandSelector/CATApplication/W/Go/".into())
        .unwrap();
    let click = app.model().tree().input_for(go, Action::Click);
    app.deliver(go, &click).unwrap();

    let effects = app.take_effects(&|text| {
        assert_ne!(text, "untouched", "it read an untouched node");
        text
    });
    assert_eq!(
        effect_lines(&effects),
        [
            r#"W/Dialog made, enabled = "false", text = "Hi""#,
            "W/Go destroyed",
            "W/List rows:",
            r#"  -2 "b""#,
            r#"  +2 "B""#
        ]
    );
}
