//! The cost of an interaction in a real window, beside that of a frame of plain iced.

use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::grid::Clicks;
use crate::measure::{at_most, per_step, program, timed};

const BUTTONS: usize = 200;
const STEPS: usize = 1000;
const RUNS: usize = 3;

pub(crate) fn run(home: &Path) -> Result<bool> {
    let display = std::env::var("DISPLAY").map_err(|_| "this benchmark needs an X display")?;
    let own =
        per_step(STEPS, |count| timed(RUNS, Clicks::in_view(BUTTONS, count).replay(home)?.env("DISPLAY", &display)))?;
    let iced = per_step(STEPS, |frames| {
        let words = [&BUTTONS.to_string(), "show", &frames.to_string()];
        timed(RUNS, Command::new(program("iced-grid")?).args(words).env_remove("WAYLAND_DISPLAY"))
    })?;
    println!("| An interaction | A frame of plain iced |\n|---|---|\n| {:.2} ms | {:.2} ms |\n", own / 1e3, iced / 1e3);
    Ok(at_most("An interaction over a plain frame", own / iced, 1.5))
}
