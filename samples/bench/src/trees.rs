//! Searching and rewriting 10,000 records, beside `cat` and `cp -r`.

use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::grid::Clicks;
use crate::measure::{at_most, median_of, program, succeed, timed};

const RUNS: usize = 5;

pub(crate) fn run(home: &Path) -> Result<bool> {
    for number in 0..10_000 {
        Clicks::in_view(200, 50).write(&home.join(format!("tree/InputData/T{number}.rec")))?;
    }
    let recordtools = program("recordtools")?;
    // Each run starts with nothing left for the disk to do, and has a number for the name of its copy.
    let time = |script: &str| {
        median_of(RUNS, |run| {
            succeed(Command::new("sync").arg("-f").arg(home))?;
            timed(
                1,
                Command::new("sh")
                    .args(["-c", script])
                    .arg(&recordtools)
                    .arg(run.to_string())
                    .current_dir(home),
            )
        })
    };
    let (cat, search) = (
        time("find tree -type f -exec cat {} +")?,
        time(r#""$0" -FindCmd B7 tree"#)?,
    );
    let (cp, copy) = (
        time("cp -r tree copied$1")?,
        time(r#""$0" -ChangeSubPath Grid Keys tree -d changed$1"#)?,
    );
    let in_place = time(r#""$0" -ChangeSubPath Keys Pad changed$1 --in-place"#)?;
    println!(
        "| `cat` | `-FindCmd` | `cp -r` | `-ChangeSubPath -d` | `--in-place` |\n|---|---|---|---|---|"
    );
    println!("| {cat:.2} s | {search:.2} s | {cp:.2} s | {copy:.2} s | {in_place:.2} s |\n");
    Ok(at_most("A search over cat", search / cat, 5.0)
        & at_most(
            "A rewrite over cp -r, at its worse",
            copy.max(in_place) / cp,
            10.0,
        ))
}
