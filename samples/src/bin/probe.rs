//! An application that produces every verdict on demand. `PROBE_BUTTONS` adds a grid of buttons.

fn main() -> std::process::ExitCode {
    let count = std::env::var("PROBE_BUTTONS").unwrap_or_default();
    let buttons = count.trim().parse().unwrap_or(0);
    dacapo::run(move |ui| dacapo_samples::probe::build(ui, buttons))
}
