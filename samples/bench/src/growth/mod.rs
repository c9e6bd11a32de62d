//! Every command and mode at its usual size and at ten times that, in time and in memory.
//!
//! `--shrink` is left out, as the number of its trials grows with the steps. `GROWTH=WORD` runs only
//! the cases that have that word in their line.

mod cases;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use self::cases::{GROUPS, Group};
use crate::measure::{Result, program, succeed, timed_with_memory};
use crate::targets::{all_met, at_most};

const MOST_GROWTH: f64 = 15.0;
const FUNCTIONS: &str = include_str!("functions.sh");
/// Of so many runs the least counts, since whatever else the machine does only adds to one.
const RUNS: usize = 2;

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    megabytes: f64,
}

fn shell(folder: &Path, size: usize, script: &str) -> Result<Command> {
    let path = format!("{}:{}", program("")?.display(), std::env::var("PATH")?);
    let mut shell = Command::new("bash");
    shell
        .args([
            "-ec",
            &format!("{FUNCTIONS}\ncd \"$0\"\nexec 2>>../stderr\n{script}"),
        ])
        .arg(folder)
        .env("N", size.to_string())
        .env("PATH", path)
        .env_remove("WAYLAND_DISPLAY");
    Ok(shell)
}

fn failure(workspace: &Path, size: usize, case: &str) -> String {
    let said = fs::read_to_string(workspace.with_file_name("stderr")).unwrap_or_default();
    let last_line = said.lines().last().unwrap_or_default();
    format!("at the size {size}, this has failed: {case}\n{last_line}")
}

/// A case is a command, perhaps after `=>` and what prepares for it. That is not timed.
fn cost(original: &Path, size: usize, case: &str) -> Result<Cost> {
    let (preparation, command) = case.split_once(" => ").unwrap_or(("", case));
    let copy = original.with_file_name("copy");
    let mut least = Cost {
        seconds: f64::INFINITY,
        megabytes: f64::INFINITY,
    };
    for _ in 0..RUNS {
        succeed(Command::new("cp").arg("-a").arg(original).arg(&copy))?;
        succeed(shell(&copy, size, preparation)?.stdout(Stdio::null()))?;
        let (seconds, megabytes) = timed_with_memory(&shell(&copy, size, command)?)
            .map_err(|_| failure(&copy, size, case))?;
        least.seconds = least.seconds.min(seconds);
        least.megabytes = least.megabytes.min(megabytes);
        fs::remove_dir_all(&copy)?;
    }
    Ok(least)
}

/// Prints the group's rows, and gives the growth of each in time and in memory.
fn measure(home: &Path, group: &Group, word: &str) -> Result<Vec<(f64, f64)>> {
    let line = |case: &str| format!("{} {} | `{case}`", group.size, group.unit);
    let mut cases = group.cases.to_vec();
    cases.retain(|case| line(case).contains(word));
    if cases.is_empty() {
        return Ok(Vec::new());
    }
    let sizes = [group.size, 10 * group.size];
    let home = tempfile::tempdir_in(home)?;
    let original = |size: usize| home.path().join(size.to_string());
    for size in sizes {
        fs::create_dir(original(size))?;
        succeed(shell(&original(size), size, group.set_up)?.stdout(Stdio::null()))?;
    }

    let mut growths = Vec::new();
    for case in cases {
        let [usual, large] = sizes.map(|size| cost(&original(size), size, case));
        let (usual, large) = (usual?, large?);
        let time = large.seconds / usual.seconds;
        let memory = large.megabytes / usual.megabytes;
        let seconds = usual.seconds;
        println!(
            "| {} | {seconds:.3} s | {time:.1} | {memory:.1} |",
            line(case)
        );
        growths.push((time, memory));
    }
    Ok(growths)
}

pub(crate) fn run(home: &Path) -> Result<bool> {
    let word = std::env::var("GROWTH").unwrap_or_default();
    println!(
        "| Usual size | Case | Time | Time at ten times that | Memory |\n|---|---|---|---|---|"
    );
    let mut growths = Vec::new();
    for group in GROUPS {
        growths.extend(measure(home, group, &word)?);
    }
    if growths.is_empty() {
        return Err(format!("no case has {word:?}").into());
    }
    println!("\nThat was {} cases.", growths.len());
    let worst = |of: fn(&(f64, f64)) -> f64| growths.iter().map(of).fold(0.0, f64::max);
    Ok(all_met([
        at_most("The worst growth in time", worst(|it| it.0), MOST_GROWTH),
        at_most("The worst growth in memory", worst(|it| it.1), MOST_GROWTH),
    ]))
}
