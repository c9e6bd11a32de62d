//! An application that produces every verdict on demand.

fn main() -> std::process::ExitCode {
    let buttons = std::env::var("PROBE_BUTTONS")
        .ok()
        .and_then(|count| count.trim().parse().ok());
    dacapo::run(move |ui| dacapo_samples::probe::build(ui, buttons.unwrap_or(0)))
}
