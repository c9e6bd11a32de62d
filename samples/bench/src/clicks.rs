//! The cost of a click with no display, beside the peers' and as the grid grows.

use std::path::Path;

use crate::grid::Clicks;
use crate::measure::{at_least, at_most, median, per_step, succeed, timed};
use crate::{Result, peers};

const RUNS: usize = 7;
const MANY: usize = 1_000_000;

type Pattern = fn(usize, usize) -> Clicks;

fn plain(home: &Path, buttons: usize, pattern: Pattern) -> Result<f64> {
    per_step(MANY, |count| timed(RUNS, &mut pattern(buttons, count).replay(home)?))
}

fn with_effects(home: &Path, buttons: usize) -> Result<f64> {
    per_step(MANY / 5, |count| {
        let mut replay = Clicks::in_view(buttons, count).replay(home)?;
        succeed(replay.env("DACAPO_CHECK", "effects").env("DACAPO_REQUEST", r#"[1,{"update":true}]"#))?;
        timed(RUNS, replay.env_remove("DACAPO_REQUEST"))
    })
}

pub(crate) fn beside_peers(home: &Path) -> Result<bool> {
    println!(
        "| Buttons | Replay | With effects | `--input view` | iced_test | egui_kittest |\n|---|---|---|---|---|---|"
    );
    let mut rows = Vec::new();
    for buttons in [20, 200, 2000] {
        let (few, clicks) = (200_000 / buttons.max(100), |count| Clicks::in_view(buttons, count));
        let (plain, effects) = (plain(home, buttons, Clicks::in_view)?, with_effects(home, buttons)?);
        let route = r#"[1,{"route":"View"}]"#;
        let view = per_step(few, |count| timed(RUNS, clicks(count).replay(home)?.env("DACAPO_REQUEST", route)))?;
        let iced = per_step(few, |count| timed(RUNS, &mut peers::iced_test(home, clicks(count))?))?;
        let egui = per_step(few, |count| median(RUNS, || peers::egui_kittest(clicks(count))))?;
        println!("| {buttons} | {plain:.2} µs | {effects:.2} µs | {view:.0} µs | {iced:.0} µs | {egui:.0} µs |");
        rows.push([plain, effects, view].map(|own| iced / own));
    }
    println!();
    let view = rows.iter().map(|row| row[2]).fold(f64::INFINITY, f64::min);
    Ok(at_least("Replay's rate over iced_test's, at 200 buttons", rows[1][0], 300.0)
        & at_least("The same, with effects", rows[1][1], 50.0)
        & at_least("The same through the view, at the worst size", view, 1.0))
}

pub(crate) fn as_the_grid_grows(home: &Path) -> Result<bool> {
    println!("| Buttons | Replay | Clicking every button in turn | With effects |\n|---|---|---|---|");
    let mut rows = Vec::new();
    for buttons in [20, 20_000] {
        let row @ [plain, all, effects] = [
            plain(home, buttons, Clicks::in_view)?,
            plain(home, buttons, Clicks::all_over)?,
            with_effects(home, buttons)?,
        ];
        println!("| {buttons} | {plain:.2} µs | {all:.2} µs | {effects:.2} µs |");
        rows.push(row);
    }
    println!();
    let growth = |column: usize| rows[1][column] / rows[0][column];
    Ok(at_most("The cost at 20,000 buttons over that at 20", growth(0), 1.5)
        & at_most("The same, clicking every button", growth(1), 1.5)
        & at_most("The same, with effects", growth(2), 1.5))
}

pub(crate) fn in_a_whole_process(home: &Path) -> Result<bool> {
    let click = Clicks::in_view(200, 1);
    let (own, iced) = (timed(201, &mut click.replay(home)?)?, timed(201, &mut peers::iced_test(home, click)?)?);
    println!("| Replay | iced_test |\n|---|---|\n| {:.2} ms | {:.2} ms |\n", own * 1e3, iced * 1e3);
    Ok(at_least("iced_test's time for one click, as a process, over replay's", iced / own, 3.0))
}
