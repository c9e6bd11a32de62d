//! The benchmarks that `./dev bench` runs. Words select them by name. It exits with 1 if a target is missed.

mod clicks;
mod frames;
mod measure;
mod peer;
mod records;
mod suites;

use std::error::Error;
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// Prints its figures, and says whether they meet its targets.
type Benchmark = fn() -> Result<bool>;

fn main() -> Result<ExitCode> {
    let all: [(&str, Benchmark); 3] = [("clicks", clicks::run), ("frames", frames::run), ("suites", suites::run)];
    let words: Vec<String> = std::env::args().skip(1).collect();
    if let Some(unknown) = words.iter().find(|word| all.iter().all(|(name, _)| name != word)) {
        return Err(format!("there is no benchmark named {unknown}").into());
    }
    let mut is_met = true;
    for (name, run) in all.into_iter().filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name)) {
        println!("\n## {name}\n");
        is_met &= run()?;
    }
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
