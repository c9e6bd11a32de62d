//! Timing, and targets.

use std::cell::Cell;
use std::fs;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;

/// The median of so many runs of work that times itself.
pub(crate) fn median_of(runs: usize, work: impl FnMut(usize) -> Result<f64>) -> Result<f64> {
    (0..runs).map(work).collect::<Result<_>>().map(middle)
}

pub(crate) fn seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let started = Instant::now();
    work().map(|()| started.elapsed().as_secs_f64())
}

/// The median of so many runs, in seconds.
pub(crate) fn median(runs: usize, mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    median_of(runs, |_| seconds(&mut work))
}

/// The median of so many runs of a command, in seconds. Its output is dropped.
pub(crate) fn timed(runs: usize, command: &mut Command) -> Result<f64> {
    median(runs, || succeed(command.stdout(Stdio::null())))
}

/// Work that gives one figure each time it is called.
pub(crate) type Trial<'a> = Box<dyn FnMut() -> Result<f64> + 'a>;

/// Microseconds a step: the time for so many, less the time for one, so that starting up counts for no tool.
pub(crate) fn per_step<'a>(
    steps: usize,
    prepare: impl Fn(usize) -> Result<Trial<'a>>,
) -> Result<Trial<'a>> {
    let (mut many, mut one) = (prepare(steps + 1)?, prepare(1)?);
    Ok(Box::new(
        move || Ok((many()? - one()?) * 1e6 / steps as f64),
    ))
}

/// The seconds that a command takes.
pub(crate) fn trial(mut command: Command) -> Trial<'static> {
    Box::new(move || timed(1, &mut command))
}

/// The median of each trial. They take turns, as a shared machine's speed drifts.
pub(crate) fn in_turns<const N: usize>(
    rounds: usize,
    mut trials: [Trial<'_>; N],
) -> Result<[f64; N]> {
    let round = |_| {
        trials
            .iter_mut()
            .map(|trial| trial())
            .collect::<Result<Vec<_>>>()
    };
    let figures = (0..rounds).map(round).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|index| {
        middle(figures.iter().map(|round| round[index]).collect())
    }))
}

fn middle(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// The seconds of a command and of one with ten times the work, and their peak memory in MB.
///
/// Ten short runs take turns with a long one, so both meet as many of a shared machine's slow spells.
pub(crate) fn tenfold(short: &Command, long: &Command) -> Result<[f64; 3]> {
    let peak = Cell::new(0.0);
    let once = |command| {
        timed_with_memory(command).map(|(seconds, memory)| {
            peak.set(memory.max(peak.get()));
            seconds
        })
    };
    let shorts = || Ok((0..10).map(|_| once(short)).sum::<Result<f64>>()? / 10.0);
    let [short, long] = in_turns(3, [Box::new(shorts), Box::new(|| once(long))])?;
    Ok([short, long, peak.get()])
}

/// The memory is measured by GNU time.
fn timed_with_memory(command: &Command) -> Result<(f64, f64)> {
    let (peak, mut time) = (tempfile::NamedTempFile::new()?, Command::new("time"));
    time.args(["-f", "%M", "-o"])
        .arg(peak.path())
        .arg(command.get_program())
        .args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => time.env(name, value),
            None => time.env_remove(name),
        };
    }
    Ok((
        timed(1, &mut time)?,
        fs::read_to_string(peak)?.trim().parse::<f64>()? / 1024.0,
    ))
}

/// A program of the same build.
pub(crate) fn program(name: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(name))
}

pub(crate) fn succeed(command: &mut Command) -> Result<()> {
    let status = command.status()?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("{command:?} ended with {status}").into())
    }
}

pub(crate) fn at_most(what: &str, figure: f64, limit: f64) -> bool {
    target(
        what,
        figure,
        f64::MIN_POSITIVE..=limit,
        &format!("at most {limit}"),
    )
}

pub(crate) fn at_least(what: &str, figure: f64, limit: f64) -> bool {
    target(what, figure, limit..=f64::MAX, &format!("at least {limit}"))
}

fn target(what: &str, figure: f64, limits: RangeInclusive<f64>, wanted: &str) -> bool {
    let is_met = limits.contains(&figure);
    println!(
        "{what}: {figure:.2} ({wanted}: {})",
        if is_met { "met" } else { "MISSED" }
    );
    is_met
}
