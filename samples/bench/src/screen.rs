//! The cost of an interaction in a real window, beside that of a frame of plain iced.

use std::path::Path;
use std::process::Command;

use crate::grid::Clicks;
use crate::measure::{Result, in_turns, per_step, program, trial};
use crate::targets::at_most;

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
    let [own, iced] = in_turns(RUNS, [own, iced])?.map(|microseconds| microseconds / 1e3);
    println!("| An interaction | A frame of plain iced |\n|---|---|");
    println!("| {own:.2} ms | {iced:.2} ms |\n");
    let ratio = own / iced;
    Ok(at_most("An interaction over a plain frame", ratio, 1.5))
}
