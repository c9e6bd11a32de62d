//! The cost of an interaction in a real window, beside that of a frame of plain iced.

use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::grid::Clicks;
use crate::measure::{at_most, in_turns, per_step, program, trial};

const BUTTONS: usize = 200;
const STEPS: usize = 1000;
const RUNS: usize = 5;

pub(crate) fn run(home: &Path) -> Result<bool> {
    let display = std::env::var("DISPLAY").map_err(|_| "this benchmark needs an X display")?;
    let own = per_step(STEPS, |count| {
        let mut replay = Clicks::in_view(BUTTONS, count).replay_in("dacapo-grid", home)?;
        replay.env("DISPLAY", &display);
        Ok(trial(replay))
    })?;
    let iced = per_step(STEPS, |frames| {
        let mut iced = Command::new(program("iced-grid")?);
        iced.args([&BUTTONS.to_string(), "show", &frames.to_string()])
            .env_remove("WAYLAND_DISPLAY");
        Ok(trial(iced))
    })?;
    let [own, iced] = in_turns(RUNS, [own, iced])?;
    println!(
        "| An interaction | A frame of plain iced |\n|---|---|\n| {:.2} ms | {:.2} ms |\n",
        own / 1e3,
        iced / 1e3
    );
    Ok(at_most(
        "An interaction over a plain frame",
        own / iced,
        1.5,
    ))
}
