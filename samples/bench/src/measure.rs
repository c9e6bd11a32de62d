//! Timing, and targets.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;

/// The median of so many runs, in seconds.
pub(crate) fn median(runs: usize, mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..runs {
        let started = Instant::now();
        work()?;
        times.push(started.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    Ok(times[runs / 2])
}

/// A program of the same build.
pub(crate) fn program(name: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(name))
}

/// Runs a command with no display. It must succeed.
pub(crate) fn succeed(command: &mut Command) -> Result<()> {
    let status = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").stdout(Stdio::null()).status()?;
    if status.success() { Ok(()) } else { Err(format!("{command:?} ended with {status}").into()) }
}

pub(crate) fn target(what: &str, figure: f64, limits: std::ops::RangeInclusive<f64>) -> bool {
    let is_met = limits.contains(&figure);
    let wanted = if limits.end().is_finite() {
        format!("at most {}", limits.end())
    } else {
        format!("at least {}", limits.start())
    };
    println!("{what}: {figure:.2} ({wanted}: {})", if is_met { "met" } else { "MISSED" });
    is_met
}
