//! An application whose button shows something that a replay may not have again.
//!
//! The first argument says what. `job`, `ping` and `call` connect to the address in the second.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::net::TcpStream;
use std::process::ExitCode;
use std::{env, process};

use dacapo::outside::jiff::ZonedDateTime;
use dacapo::widgets::*;
use dacapo::{Handle, Ui};

const TREES: [&str; 8] = ["ash", "box", "elm", "fig", "fir", "oak", "tea", "yew"];

fn main() -> ExitCode {
    dacapo::run(|ui| {
        let window = ui.add(ui.application(), "Unsteady", Window::new("Unsteady"));
        ui.add(window, "Password", Editor::password());
        let go = ui.add(window, "Go", PushButton::new("Go"));
        let quit = ui.add(window, "Quit", PushButton::new("Quit"));
        let label = ui.add(window, "Result", Label::new(""));
        ui.on(go, move |_, ui, _: &Activated| show(ui, label));
        ui.on(quit, |_, ui, _: &Activated| ui.quit());
    })
}

fn show(ui: &mut Ui<()>, label: Handle<Label>) {
    let kind = env::args().nth(1).unwrap_or_default();
    let address = env::args().nth(2).unwrap_or_default();
    let set_text = move |_: &mut (), ui: &mut Ui<()>, text: String| ui[label].set_text(text);
    let text = match kind.as_str() {
        "date" => ZonedDateTime::now().date().to_string(),
        "weekday" => ZonedDateTime::now().strftime("%A").to_string(),
        "random" => format!("order {:x}", RandomState::new().hash_one(0)),
        "order" => Vec::from_iter(HashSet::from(TREES)).join(", "),
        "recorded" => format!("{} {} {}", ui.date_time(), ui.new_id(), ui.random()),
        "job" => {
            ui.spawn(label, "Ask", move |_| connect(address), set_text);
            return;
        }
        "ping" => {
            ui.spawn(label, "Ask", move |_| connect(address), |_, _, _| {});
            return;
        }
        "process" => {
            ui.spawn(label, "Ask", |_| process::id().to_string(), set_text);
            return;
        }
        "call" => {
            ui.call(label, "Ask", address, connect, set_text);
            return;
        }
        "child" => {
            let mut command = process::Command::new("sh");
            command.args(["-c", "echo \"[$CATRECORDCAPTURE$CATRECORDREPLAY]\""]);
            ui.run_program(label, "Child", command, |_, _, _| {});
            return;
        }
        _ => "Done".to_owned(),
    };
    ui[label].set_text(text);
}

fn connect(address: String) -> String {
    match TcpStream::connect(address) {
        Ok(_) => "The server is up".to_owned(),
        Err(_) => "The server is down".to_owned(),
    }
}
