//! The cost of a click with no display, beside the peers' and as the grid grows.

use std::path::Path;
use std::process::Command;

use crate::grid::Clicks;
use crate::measure::{Result, Trial, in_turns, per_step, seconds, succeed, timed, trial};
use crate::peers;
use crate::targets::{all_met, at_least, at_most};

const RUNS: usize = 9;
/// The steps of a plain replay. A slower trial has fewer, so that all take about as long.
const PLAIN_STEPS: usize = 500_000;
const EFFECTS_STEPS: usize = 100_000;
const VIEW_STEPS: usize = 5000;

/// Which buttons are clicked, given how many there are and how many clicks.
type Pattern = fn(usize, usize) -> Clicks;

fn plain(home: &Path, buttons: usize, pattern: Pattern) -> Result<Trial<'static>> {
    per_step(PLAIN_STEPS, |count| {
        pattern(buttons, count).replay(home).map(trial)
    })
}

pub(crate) fn with_effects(home: &Path, buttons: usize) -> Result<Trial<'static>> {
    per_step(EFFECTS_STEPS, |count| {
        let replay = Clicks::in_view(buttons, count).replay(home)?;
        checking_effects(replay).map(trial)
    })
}

/// Makes a replay compare its effects with a baseline, which a first run writes.
pub(crate) fn checking_effects(mut replay: Command) -> Result<Command> {
    replay.env("DACAPO_CHECK", "effects");
    succeed(replay.env("DACAPO_REQUEST", r#"[1,{"update":true}]"#))?;
    replay.env_remove("DACAPO_REQUEST");
    Ok(replay)
}

fn through_view(home: &Path, clicks: Clicks) -> Result<Command> {
    let mut replay = clicks.replay_in("dacapo-grid", home)?;
    replay.env("DACAPO_REQUEST", r#"[1,{"route":"View"}]"#);
    Ok(replay)
}

/// How many times as fast as iced_test each kind of replay is.
struct Rates {
    plain: f64,
    effects: f64,
    view: f64,
    /// The microseconds of a click through the view.
    view_cost: f64,
}

/// Measures every tool on a grid of this size, and prints the row of the table.
fn compare(home: &Path, buttons: usize) -> Result<Rates> {
    // A peer's step lays the whole grid out, so a larger grid gets fewer.
    let steps = 100_000 / buttons.max(100);
    let clicks = |count| Clicks::in_view(buttons, count);
    let view = per_step(VIEW_STEPS, |count| {
        through_view(home, clicks(count)).map(trial)
    })?;
    let iced = per_step(steps, |count| {
        peers::iced_test(home, clicks(count)).map(trial)
    })?;
    let egui = per_step(steps / 4, |count| {
        let clicks = clicks(count);
        Ok(Box::new(move || seconds(|| peers::egui_kittest(clicks))))
    })?;
    let plain = plain(home, buttons, Clicks::in_view)?;
    let effects = with_effects(home, buttons)?;

    let trials = [plain, effects, view, iced, egui];
    let [plain, effects, view, iced, egui] = in_turns(RUNS, trials)?;
    println!(
        "| {buttons} | {plain:.2} µs | {effects:.2} µs | {view:.0} µs \
         | {iced:.0} µs | {egui:.0} µs |"
    );
    Ok(Rates {
        plain: iced / plain,
        effects: iced / effects,
        view: iced / view,
        view_cost: view,
    })
}

pub(crate) fn beside_peers(home: &Path) -> Result<bool> {
    println!("| Buttons | Replay | With effects | `--input view` | iced_test | egui_kittest |");
    println!("|---|---|---|---|---|---|");
    let small = compare(home, 20)?;
    let medium = compare(home, 200)?;
    let large = compare(home, 2000)?;
    println!();
    let Rates { plain, effects, .. } = medium;
    let growth = large.view_cost / small.view_cost;
    Ok(all_met([
        at_least(
            "Replay's rate over iced_test's, at 200 buttons",
            plain,
            300.0,
        ),
        at_least("The same, with effects", effects, 50.0),
        at_least("The same through the view", medium.view, 4.0),
        at_least("The same at 2,000 buttons", large.view, 15.0),
        at_most("That click's cost, over that at 20 buttons", growth, 4.0),
    ]))
}

/// Prints a row of the table, and gives the cost at 20,000 buttons over that at 20.
fn growth(name: &str, prepare: impl Fn(usize) -> Result<Trial<'static>>) -> Result<f64> {
    let [few, many] = in_turns(RUNS, [prepare(20)?, prepare(20_000)?])?;
    println!("| {name} | {few:.2} µs | {many:.2} µs |");
    Ok(many / few)
}

pub(crate) fn as_the_grid_grows(home: &Path) -> Result<bool> {
    println!("| | 20 buttons | 20,000 buttons |\n|---|---|---|");
    let replay = growth("Replay", |buttons| plain(home, buttons, Clicks::in_view))?;
    let effects = growth("With effects", |buttons| with_effects(home, buttons))?;
    // This row has no target: it measures the processor's caches, which 20,000 nodes outgrow.
    growth("Replay, clicking every button in turn", |buttons| {
        plain(home, buttons, Clicks::all_over)
    })?;
    println!();
    Ok(all_met([
        at_most("The cost at 20,000 buttons over that at 20", replay, 1.5),
        at_most("The same, with effects", effects, 1.5),
    ]))
}

pub(crate) fn in_a_whole_process(home: &Path) -> Result<bool> {
    const ROUNDS: usize = 101;
    // The first of a turn finds the processor's caches full of the other tool.
    const RUNS_PER_TURN: usize = 5;

    let click = Clicks::in_view(200, 1);
    let mut plain = click.replay(home)?;
    let mut view = through_view(home, click)?;
    // As under `mkodt`, so that they need not make the folder.
    plain.env("ADL_ODT_TMP", home);
    view.env("ADL_ODT_TMP", home);
    let commands = [plain, view, peers::iced_test(home, click)?];
    let trials = commands.map(|mut command: Command| -> Trial<'_> {
        Box::new(move || timed(RUNS_PER_TURN, &mut command))
    });
    let [plain, view, iced] = in_turns(ROUNDS, trials)?.map(|seconds| seconds * 1e3);
    println!("| Replay | `--input view` | iced_test |\n|---|---|---|");
    println!("| {plain:.2} ms | {view:.2} ms | {iced:.2} ms |\n");
    let what = "iced_test's time for one click, as a process, over replay's";
    Ok(all_met([
        at_least(what, iced / plain, 3.0),
        at_least("The same through the view", iced / view, 3.0),
    ]))
}
