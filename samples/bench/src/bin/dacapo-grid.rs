//! probe's grid without its other controls: the same window as `iced-grid`, for the benchmarks
//! that lay it out.

use std::process::ExitCode;

use dacapo::Layout;
use dacapo::widgets::{Activated, Frame, Label, PushButton, Window};

const COLUMNS: usize = 20;
const DEFAULT_BUTTONS: usize = 200;

fn main() -> ExitCode {
    let count = std::env::var("PROBE_BUTTONS").unwrap_or_default();
    let buttons = count.parse().unwrap_or(DEFAULT_BUTTONS);
    dacapo::run(move |ui| {
        let window = Window::new("Grid").with_size(1500, 800);
        let window = ui.add(ui.application(), "Probe", window);
        let count = ui.add(window, "Count", Label::new("0"));
        let area = ui.layout(window, Layout::scroll());
        let frame = ui.add(area, "Grid", Frame::new());
        let grid = ui.layout(frame, Layout::grid(COLUMNS).spacing(2.0));
        for index in 0..buttons {
            let name = format!("B{index}");
            let button = ui.add(grid, &name, PushButton::new(&name));
            ui.on(button, move |clicks: &mut u64, ui, _: &Activated| {
                *clicks += 1;
                ui[count].set_text(clicks.to_string());
            });
        }
        0
    })
}
