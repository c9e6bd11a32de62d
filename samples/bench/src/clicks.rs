//! The cost of a click with no display, beside the peers' and as the grid grows.

use std::path::Path;
use std::process::Command;

use crate::grid::Clicks;
use crate::measure::{
    Trial, at_least, at_most, in_turns, per_step, seconds, succeed, timed, trial,
};
use crate::{Result, peers};

const RUNS: usize = 9;
const MANY: usize = 500_000;

fn plain(
    home: &Path,
    buttons: usize,
    pattern: fn(usize, usize) -> Clicks,
) -> Result<Trial<'static>> {
    per_step(MANY, |count| {
        pattern(buttons, count).replay(home).map(trial)
    })
}

fn with_effects(home: &Path, buttons: usize) -> Result<Trial<'static>> {
    per_step(MANY / 5, |count| {
        let mut replay = Clicks::in_view(buttons, count).replay(home)?;
        succeed(
            replay
                .env("DACAPO_CHECK", "effects")
                .env("DACAPO_REQUEST", r#"[1,{"update":true}]"#),
        )?;
        replay.env_remove("DACAPO_REQUEST");
        Ok(trial(replay))
    })
}

pub(crate) fn beside_peers(home: &Path) -> Result<bool> {
    println!(
        "| Buttons | Replay | With effects | `--input view` | iced_test | egui_kittest |\n|---|---|---|---|---|---|"
    );
    let mut rows = Vec::new();
    for buttons in [20, 200, 2000] {
        let (few, clicks) = (100_000 / buttons.max(100), |count| {
            Clicks::in_view(buttons, count)
        });
        let view = per_step(few, |count| {
            let mut replay = clicks(count).replay_in("dacapo-grid", home)?;
            replay.env("DACAPO_REQUEST", r#"[1,{"route":"View"}]"#);
            Ok(trial(replay))
        })?;
        let iced = per_step(few, |count| {
            peers::iced_test(home, clicks(count)).map(trial)
        })?;
        let egui = per_step(few / 4, |count| {
            let clicks = clicks(count);
            Ok(Box::new(move || seconds(|| peers::egui_kittest(clicks))))
        })?;
        let trials = [
            plain(home, buttons, Clicks::in_view)?,
            with_effects(home, buttons)?,
            view,
            iced,
            egui,
        ];
        let [plain, effects, view, iced, egui] = in_turns(RUNS, trials)?;
        println!(
            "| {buttons} | {plain:.2} µs | {effects:.2} µs | {view:.0} µs | {iced:.0} µs | {egui:.0} µs |"
        );
        rows.push([plain, effects, view].map(|own| iced / own));
    }
    println!();
    let view = rows.iter().map(|row| row[2]).fold(f64::INFINITY, f64::min);
    Ok(at_least(
        "Replay's rate over iced_test's, at 200 buttons",
        rows[1][0],
        300.0,
    ) & at_least("The same, with effects", rows[1][1], 50.0)
        & at_least("The same through the view, at the worst size", view, 1.0))
}

pub(crate) fn as_the_grid_grows(home: &Path) -> Result<bool> {
    println!("| | 20 buttons | 20,000 buttons |\n|---|---|---|");
    let both = |prepare: &dyn Fn(usize) -> Result<Trial<'static>>| {
        in_turns(RUNS, [prepare(20)?, prepare(20_000)?])
    };
    let rows = [
        (
            "Replay",
            both(&|buttons| plain(home, buttons, Clicks::in_view))?,
        ),
        (
            "With effects",
            both(&|buttons| with_effects(home, buttons))?,
        ),
        (
            "Replay, clicking every button in turn",
            both(&|buttons| plain(home, buttons, Clicks::all_over))?,
        ),
    ];
    rows.iter()
        .for_each(|(name, [few, many])| println!("| {name} | {few:.2} µs | {many:.2} µs |"));
    println!();
    // The last row has no target: it measures the processor's caches, which 20,000 nodes outgrow.
    let [plain, effects, _] = rows.map(|(_, [few, many])| many / few);
    Ok(
        at_most("The cost at 20,000 buttons over that at 20", plain, 1.5)
            & at_most("The same, with effects", effects, 1.5),
    )
}

pub(crate) fn in_a_whole_process(home: &Path) -> Result<bool> {
    let click = Clicks::in_view(200, 1);
    let mut given = click.replay(home)?;
    given.env("ADL_ODT_TMP", home);
    // A turn is five runs, as the first finds the processor's caches full of the other tool.
    let turn = |mut command: Command| -> Trial<'_> { Box::new(move || timed(5, &mut command)) };
    let trials = [given, click.replay(home)?, peers::iced_test(home, click)?].map(turn);
    let [own, alone, iced] = in_turns(101, trials)?.map(|seconds| seconds * 1e3);
    println!("| Replay | Replay that makes its own temporary folder | iced_test |\n|---|---|---|");
    println!("| {own:.2} ms | {alone:.2} ms | {iced:.2} ms |\n");
    Ok(at_least(
        "iced_test's time for one click, as a process, over replay's",
        iced / own,
        3.0,
    ))
}
