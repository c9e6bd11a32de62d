//! Searching and rewriting 10,000 records, beside `cat` and `cp -r`.

use std::path::Path;
use std::process::Command;

use crate::grid::Clicks;
use crate::measure::{Result, median_of, program, succeed, timed};
use crate::targets::{all_met, at_most};

const RECORDS: usize = 10_000;
const RUNS: usize = 5;

/// The median seconds of a script, in which `$0` is `recordtools` and `$1` the number of the run.
fn time(home: &Path, script: &str) -> Result<f64> {
    let recordtools = program("recordtools")?;
    median_of(RUNS, |run| {
        // So that no run pays for what the one before left for the disk to do.
        succeed(Command::new("sync").arg("-f").arg(home))?;
        let mut shell = Command::new("sh");
        shell
            .args(["-c", script])
            .arg(&recordtools)
            .arg(run.to_string())
            .current_dir(home);
        timed(1, &mut shell)
    })
}

pub(crate) fn run(home: &Path) -> Result<bool> {
    for number in 0..RECORDS {
        Clicks::in_view(200, 50).write(&home.join(format!("tree/InputData/T{number}.rec")))?;
    }
    let cat = time(home, "find tree -type f -exec cat {} +")?;
    let search = time(home, r#""$0" -FindCmd B7 tree"#)?;
    let cp = time(home, "cp -r tree copied$1")?;
    let copy = time(home, r#""$0" -ChangeSubPath Grid Keys tree -d changed$1"#)?;
    let in_place = time(home, r#""$0" -ChangeSubPath Keys Pad changed$1 --in-place"#)?;

    println!("| `cat` | `-FindCmd` | `cp -r` | `-ChangeSubPath -d` | `--in-place` |");
    println!("|---|---|---|---|---|");
    println!("| {cat:.2} s | {search:.2} s | {cp:.2} s | {copy:.2} s | {in_place:.2} s |\n");
    let rewrite = copy.max(in_place);
    Ok(all_met([
        at_most("A search over cat", search / cat, 5.0),
        at_most("A rewrite over cp -r, at its worse", rewrite / cp, 10.0),
    ]))
}
