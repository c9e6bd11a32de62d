//! The cost of one click, beside iced_test's.

use std::path::Path;
use std::process::Command;

use crate::measure::{median, program, succeed, target};
use crate::{Result, peer, records};

const RUNS: usize = 5;

/// Microseconds a click: the time for so many, less the time for one, so that starting up counts for neither tool.
fn per_click(clicks: usize, mut time: impl FnMut(usize) -> Result<f64>) -> Result<f64> {
    Ok((time(clicks + 1)? - time(1)?) * 1e6 / clicks as f64)
}

fn dacapo(home: &Path, buttons: usize, clicks: usize, check: &str, request: &str) -> Result<f64> {
    let record = home.join("InputData/Grid.rec");
    let replay = |request: &str| {
        let variables =
            [("PROBE_BUTTONS", &*buttons.to_string()), ("DACAPO_CHECK", check), ("DACAPO_REQUEST", request)]
                .map(|(name, value)| (name, value.to_owned()));
        succeed(Command::new(program("probe")?).env("CATRECORDREPLAY", &record).envs(variables))
    };
    per_click(clicks, |clicks| {
        records::write(&record, buttons, clicks)?;
        replay(r#"[1,{"update":true}]"#)?;
        median(RUNS, || replay(request))
    })
}

pub(crate) fn run() -> Result<bool> {
    let home = tempfile::tempdir()?;
    let home = home.path();
    println!("| Buttons | Replay | With effects | `--input view` | iced_test |\n|---|---|---|---|---|");
    let mut rows = Vec::new();
    for buttons in [20, 200, 2000] {
        let few = 400_000 / buttons.max(100);
        let direct = dacapo(home, buttons, 1_000_000, "", "")?;
        let effects = dacapo(home, buttons, 100_000, "effects", "")?;
        let view = dacapo(home, buttons, few, "", r#"[1,{"route":"View"}]"#)?;
        let iced = per_click(few, |clicks| {
            peer::write(home, buttons, clicks).and_then(|()| median(RUNS, || peer::run(home, buttons)))
        })?;
        println!("| {buttons} | {direct:.2} µs | {effects:.2} µs | {view:.0} µs | {iced:.0} µs |");
        rows.push((direct, effects, iced / direct, iced / view));
    }
    println!();
    let slowest_view = rows.iter().map(|row| row.3).fold(f64::INFINITY, f64::min);
    Ok(target("Replay's rate over iced_test's, at 200 buttons", rows[1].2, 100.0..=f64::INFINITY)
        & target("Replay's cost at 2,000 buttons over that at 20", rows[2].0 / rows[0].0, 0.0..=1.25)
        & target("The same, with effects", rows[2].1 / rows[0].1, 0.0..=1.25)
        & target("The rate through the view over iced_test's, at its worst", slowest_view, 1.0..=f64::INFINITY))
}
