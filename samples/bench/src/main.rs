//! The benchmarks that `./dev bench` runs.
//!
//! Words select them by name. It exits with 1 if a target is missed.

mod clicks;
mod frames;
mod grid;
mod growth;
mod iced_apps;
mod length;
mod listener;
mod measure;
mod outside;
mod peers;
#[cfg(unix)]
mod real_clicks;
mod screen;
mod studio;
mod suites;
mod targets;
mod trees;

use std::path::Path;
use std::process::ExitCode;

use crate::measure::Result;

/// Works in an empty folder, prints its figures, and says whether they meet its targets.
type Benchmark = fn(&Path) -> Result<bool>;

const ALL: &[(&str, Benchmark)] = &[
    ("clicks", clicks::beside_peers),
    ("widgets", clicks::as_the_grid_grows),
    ("process", clicks::in_a_whole_process),
    ("screen", screen::run),
    #[cfg(unix)]
    ("real", |_| real_clicks::run()),
    ("frames", |_| frames::run()),
    ("listener", listener::run),
    ("suites", suites::run),
    ("studio", studio::run),
    ("trees", trees::run),
    ("length", length::run),
    ("outside", outside::run),
    ("iced", iced_apps::run),
    ("growth", growth::run),
];

fn main() -> Result<ExitCode> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = ALL.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = words.iter().find(|word| !names.contains(&word.as_str())) {
        let names = names.join(", ");
        return Err(format!("there is no benchmark named {unknown}, only {names}").into());
    }
    let mut all_are_met = true;
    for &(name, run) in ALL {
        let is_selected = words.is_empty() || words.iter().any(|word| word == name);
        if is_selected {
            println!("\n## {name}\n");
            all_are_met &= run(tempfile::tempdir()?.path())?;
        }
    }
    Ok(if all_are_met {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
