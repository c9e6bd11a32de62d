//! probe's grid without its other controls: the same window as `iced-grid`, for the benchmarks that lay it out.

use std::process::ExitCode;

use dacapo::Layout;
use dacapo::widgets::{Activated, Frame, Label, PushButton, Window};

fn main() -> ExitCode {
    let buttons = std::env::var("PROBE_BUTTONS")
        .ok()
        .and_then(|count| count.parse().ok())
        .unwrap_or(200);
    dacapo::run(move |ui| {
        let window = ui.add(
            ui.application(),
            "Probe",
            Window::new("Grid").with_size(1500, 800),
        );
        let count = ui.add(window, "Count", Label::new("0"));
        let area = ui.layout(window, Layout::scroll());
        let frame = ui.add(area, "Grid", Frame::new());
        let grid = ui.layout(frame, Layout::grid(20).spacing(2.0));
        for name in (0..buttons).map(|index| format!("B{index}")) {
            let button = ui.add(grid, &name, PushButton::new(&name));
            ui.on(button, move |clicks: &mut u64, ui, _: &Activated| {
                *clicks += 1;
                ui[count].set_text(clicks.to_string());
            });
        }
        0
    })
}
