//! Time and memory, as a record grows to ten million interactions. Its XML takes 4 GB of the temporary folder.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::grid::Clicks;
use crate::measure::{at_most, program, succeed, tenfold};

const TASKS: [&str; 3] = ["Replay", "`-Check`", "`-Import`"];

fn commands(home: &Path, count: usize) -> Result<[Command; 3]> {
    let clicks = Clicks::in_view(200, count);
    let replay = clicks.replay(home)?;
    let (xml, recordtools) = (home.join(format!("{count}.xml")), program("recordtools")?);
    let (mut check, mut import) = (Command::new(&recordtools), Command::new(&recordtools));
    succeed(
        check
            .arg("-Check")
            .arg(clicks.folder(home))
            .stdout(File::create(&xml)?),
    )?;
    // Or the disk would still be taking the XML while the others are timed.
    File::open(&xml)?.sync_all()?;
    import
        .arg("-Import")
        .arg(xml)
        .args(["--in-place", "-d"])
        .arg(home.join(format!("{count}.rec")));
    Ok([replay, check, import])
}

pub(crate) fn run(home: &Path) -> Result<bool> {
    let pairs = commands(home, 1_000_000)?
        .into_iter()
        .zip(commands(home, 10_000_000)?);
    println!("| | 1 million | 10 million | Peak memory |\n|---|---|---|---|");
    let (mut growth, mut peak) = (0.0, 0.0);
    for (task, (short, long)) in TASKS.iter().zip(pairs) {
        let [short, long, memory] = tenfold(&short, &long)?;
        println!("| {task} | {short:.2} s | {long:.2} s | {memory:.0} MB |");
        (growth, peak) = (f64::max(growth, long / short), f64::max(peak, memory));
    }
    println!();
    Ok(at_most(
        "The time for ten million over that for one, at its worst",
        growth,
        11.0,
    ) & at_most("The peak memory, in MB", peak, 50.0))
}
