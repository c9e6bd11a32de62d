//! The application of the manual's examples.
//!
//! `GREETER_CHANGE` stands for a change to its source, so that the examples need no build:
//!
//! | Value | Change |
//! |---|---|
//! | `reworded` | It says "Hi" and not "Hello". |
//! | `renamed` | The button `Greet` is named `SayHello`. |
//! | `fragile` | Greeting an empty name causes a panic. |

use std::env;
use std::process::ExitCode;

use dacapo::widgets::{Activated, Editor, Label, PushButton, Window};
use dacapo::{Layout, Ui};

fn main() -> ExitCode {
    dacapo::run(build)
}

fn is_changed(how: &str) -> bool {
    env::var("GREETER_CHANGE").is_ok_and(|change| change == how)
}

fn build(ui: &mut Ui<()>) {
    let window = Window::new("Greeter").with_size(300, 130);
    let window = ui.add(ui.application(), "Greeter", window);
    let name = ui.add(window, "Name", Editor::new(""));
    let buttons = ui.layout(window, Layout::row());
    let output = ui.add(window, "Output", Label::new(""));

    let node_name = if is_changed("renamed") {
        "SayHello"
    } else {
        "Greet"
    };
    let greet = ui.add(buttons, node_name, PushButton::new("Greet"));
    ui.on(greet, move |_, ui, _: &Activated| {
        let text = greeting(ui[name].text());
        ui[output].set_text(text);
    });

    let clear = ui.add(buttons, "Clear", PushButton::new("Clear"));
    ui.on(clear, move |_, ui, _: &Activated| {
        ui[name].set_text("");
        ui[output].set_text("");
    });
}

fn greeting(name: &str) -> String {
    if is_changed("fragile") && name.is_empty() {
        panic!("there is no name");
    }
    let word = if is_changed("reworded") {
        "Hi"
    } else {
        "Hello"
    };
    format!("{word}, {name}!")
}
