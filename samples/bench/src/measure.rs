//! Timing work and commands, on a machine that others share.

use std::cell::Cell;
use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

pub(crate) type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Work that gives one figure each time it is called.
pub(crate) type Trial<'a> = Box<dyn FnMut() -> Result<f64> + 'a>;

/// A program of the same build.
pub(crate) fn program(name: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(name))
}

pub(crate) fn succeed(command: &mut Command) -> Result<()> {
    let status = command.status()?;
    if !status.success() {
        return Err(format!("{command:?} ended with {status}").into());
    }
    Ok(())
}

pub(crate) fn seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let started = Instant::now();
    work()?;
    Ok(started.elapsed().as_secs_f64())
}

/// The median of some figures.
pub(crate) fn middle(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// The median of so many runs of work that times itself. It is given the number of the run.
pub(crate) fn median_of(runs: usize, work: impl FnMut(usize) -> Result<f64>) -> Result<f64> {
    let figures = (0..runs).map(work).collect::<Result<_>>()?;
    Ok(middle(figures))
}

/// The median of so many runs, in seconds.
pub(crate) fn median(runs: usize, mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    median_of(runs, |_| seconds(&mut work))
}

/// The median of so many runs of a command, in seconds. Its output is dropped.
pub(crate) fn timed(runs: usize, command: &mut Command) -> Result<f64> {
    median(runs, || succeed(command.stdout(Stdio::null())))
}

/// The seconds that a command takes.
pub(crate) fn trial(mut command: Command) -> Trial<'static> {
    Box::new(move || timed(1, &mut command))
}

/// Microseconds a step. `prepare` makes the trial of so many steps.
///
/// The time for one step is taken off, so that starting up counts for no tool.
pub(crate) fn per_step<'a>(
    steps: usize,
    prepare: impl Fn(usize) -> Result<Trial<'a>>,
) -> Result<Trial<'a>> {
    let mut many = prepare(steps + 1)?;
    let mut one = prepare(1)?;
    Ok(Box::new(move || {
        let seconds = many()? - one()?;
        Ok(seconds * 1e6 / steps as f64)
    }))
}

/// The median of each trial. They take turns, as a shared machine's speed drifts.
pub(crate) fn in_turns<const N: usize>(
    rounds: usize,
    mut trials: [Trial<'_>; N],
) -> Result<[f64; N]> {
    let mut figures = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (trial, figures) in trials.iter_mut().zip(&mut figures) {
            figures.push(trial()?);
        }
    }
    Ok(figures.map(middle))
}

/// How a command fares with ten times the work.
pub(crate) struct Tenfold {
    /// In seconds.
    pub(crate) short: f64,
    /// In seconds, for ten times the work.
    pub(crate) long: f64,
    /// The most memory that any run took, in MB.
    pub(crate) peak: f64,
}

/// Ten short runs take turns with a long one, so that both meet as many of a shared machine's slow
/// spells.
pub(crate) fn tenfold(short: &Command, long: &Command) -> Result<Tenfold> {
    const ROUNDS: usize = 3;
    const SHORT_RUNS: u32 = 10;

    let peak = Cell::new(0.0);
    let run = |command| -> Result<f64> {
        let (seconds, megabytes) = timed_with_memory(command)?;
        peak.set(megabytes.max(peak.get()));
        Ok(seconds)
    };
    let mean_of_shorts = || {
        let mut total = 0.0;
        for _ in 0..SHORT_RUNS {
            total += run(short)?;
        }
        Ok(total / f64::from(SHORT_RUNS))
    };
    let [short, long] = in_turns(ROUNDS, [Box::new(mean_of_shorts), Box::new(|| run(long))])?;
    Ok(Tenfold {
        short,
        long,
        peak: peak.get(),
    })
}

/// The seconds of one run, and its peak memory in MB, which GNU time measures.
pub(crate) fn timed_with_memory(command: &Command) -> Result<(f64, f64)> {
    let report = tempfile::NamedTempFile::new()?;
    let mut time = Command::new("time");
    time.args(["-f", "%M", "-o"])
        .arg(report.path())
        .arg(command.get_program())
        .args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => time.env(name, value),
            None => time.env_remove(name),
        };
    }
    let seconds = timed(1, &mut time)?;
    let kilobytes: f64 = fs::read_to_string(report)?.trim().parse()?;
    Ok((seconds, kilobytes / 1024.0))
}
