//! Time and memory, as a record grows to ten million interactions.
//!
//! Its XML takes 4 GB of the temporary folder.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use crate::grid::Clicks;
use crate::measure::{Result, Tenfold, program, succeed, tenfold};
use crate::targets::{all_met, at_most};

const TASKS: [&str; 3] = ["Replay", "`-Check`", "`-Import`"];

/// A command for each of the tasks, on a record of so many clicks.
fn commands(home: &Path, count: usize) -> Result<[Command; 3]> {
    let clicks = Clicks::in_view(200, count);
    let replay = clicks.replay(home)?;
    let xml = home.join(format!("{count}.xml"));
    let recordtools = program("recordtools")?;

    let mut check = Command::new(&recordtools);
    check.arg("-Check").arg(clicks.folder(home));
    succeed(check.stdout(File::create(&xml)?))?;
    // Or the disk would still be taking the XML while the others are timed.
    File::open(&xml)?.sync_all()?;

    let mut import = Command::new(&recordtools);
    import
        .arg("-Import")
        .arg(xml)
        .args(["--in-place", "-d"])
        .arg(home.join(format!("{count}.rec")));
    Ok([replay, check, import])
}

pub(crate) fn run(home: &Path) -> Result<bool> {
    let shorts = commands(home, 1_000_000)?;
    let longs = commands(home, 10_000_000)?;
    println!("| | 1 million | 10 million | Peak memory |\n|---|---|---|---|");
    let mut worst_growth: f64 = 0.0;
    let mut worst_peak: f64 = 0.0;
    for (index, task) in TASKS.iter().enumerate() {
        let Tenfold { short, long, peak } = tenfold(&shorts[index], &longs[index])?;
        println!("| {task} | {short:.2} s | {long:.2} s | {peak:.0} MB |");
        worst_growth = worst_growth.max(long / short);
        worst_peak = worst_peak.max(peak);
    }
    println!();
    let growth = "The time for ten million over that for one, at its worst";
    Ok(all_met([
        at_most(growth, worst_growth, 11.0),
        at_most("The peak memory, in MB", worst_peak, 50.0),
    ]))
}
