//! A window that makes a recorded call at each click, and listens to a stream, for the benchmark
//! `outside`. A label counts the answers and the items.

use std::process::ExitCode;

use dacapo::outside::Sender;
use dacapo::widgets::{Activated, Label, PushButton, Window};
use dacapo::{Handle, Ui};
use serde::{Deserialize, Serialize};

#[derive(Serialize)]
struct Question {
    part: &'static str,
    /// How many answers have come, so that no two questions are alike.
    serial: u64,
}

#[derive(Serialize, Deserialize)]
struct Stock {
    part: String,
    count: u64,
}

struct Caller {
    label: Handle<Label>,
    total: u64,
}

impl Caller {
    fn receive(&mut self, ui: &mut Ui<Self>, stock: Stock) {
        self.total += stock.count;
        ui[self.label].set_text(self.total.to_string());
    }
}

fn main() -> ExitCode {
    dacapo::run(build)
}

fn build(ui: &mut Ui<Caller>) -> Caller {
    let window = ui.add(ui.application(), "Probe", Window::new("Caller"));
    let label = ui.add(window, "Count", Label::new("0"));
    let ask = ui.add(window, "Ask", PushButton::new("Ask"));
    ui.on(ask, move |app, ui, _: &Activated| {
        let question = Question {
            part: "M6",
            serial: app.total,
        };
        let work = |_| -> Stock { panic!("a replay has done the real work") };
        ui.call(window, "Stock", question, work, Caller::receive);
    });
    let listen = ui.add(window, "Listen", PushButton::new("Listen"));
    ui.on(listen, move |_, ui, _: &Activated| {
        let work = |_, _: Sender<Stock>| panic!("a replay has done the real work");
        ui.stream(window, "Stock", "M6", work, Caller::receive);
    });
    Caller { label, total: 0 }
}
