//! The widgets and gestures that sketcher has no use for.

fn main() -> std::process::ExitCode {
    dacapo::run(dacapo_samples::gallery::build)
}
