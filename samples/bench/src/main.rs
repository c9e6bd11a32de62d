//! The benchmarks that `./dev bench` runs. Words select them by name. It exits with 1 if a target is missed.

mod clicks;
mod frames;
mod grid;
mod length;
mod listener;
mod measure;
mod peers;
mod screen;
mod suites;
mod trees;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// Works in an empty folder, prints its figures, and says whether they meet its targets.
type Benchmark = fn(&Path) -> Result<bool>;

const ALL: [(&str, Benchmark); 9] = [
    ("clicks", clicks::beside_peers),
    ("widgets", clicks::as_the_grid_grows),
    ("process", clicks::in_a_whole_process),
    ("screen", screen::run),
    ("frames", |_| frames::run()),
    ("listener", listener::run),
    ("suites", suites::run),
    ("trees", trees::run),
    ("length", length::run),
];

fn main() -> Result<ExitCode> {
    let (words, names): (Vec<String>, _) = (
        std::env::args().skip(1).collect(),
        ALL.map(|(name, _)| name),
    );
    if let Some(unknown) = words.iter().find(|word| !names.contains(&word.as_str())) {
        return Err(format!(
            "there is no benchmark named {unknown}, only {}",
            names.join(", ")
        )
        .into());
    }
    let mut is_met = true;
    for (name, run) in ALL
        .into_iter()
        .filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name))
    {
        println!("\n## {name}\n");
        is_met &= run(tempfile::tempdir()?.path())?;
    }
    Ok(if is_met {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}
