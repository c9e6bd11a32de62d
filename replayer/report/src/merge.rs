//! One report from those of the shards.

use std::collections::BTreeSet;
use std::time::Duration;

use dacapo_protocol::Coverage;

use crate::ledger::{run_error, unreported_failure};
use crate::report::{FORMAT, Report, Shard};
use crate::run::{Run, RunState};
use crate::test_result::TestResult;

/// The shards of one night start within this time.
const LONGEST_QUEUE: Duration = Duration::from_hours(12);

/// Why reports do not make a whole.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs)]
pub enum MergeError {
    #[error("there are no results to merge")]
    Nothing,
    #[error(
        "the results are in format {0}, \
         and this mkodt reads up to format {FORMAT}: use a newer mkodt"
    )]
    Newer(u32),
    #[error("the results come from different selections, or different numbers of shards")]
    Mixed,
    #[error("some shards ran with `{0}`, and others with `{1}`")]
    OtherFlags(String, String),
    #[error("shard {index} of {count} is missing")]
    Missing { index: usize, count: usize },
    #[error("{0} did not finish: it is still going, or it was killed or could not start")]
    Unfinished(String),
    #[error(
        "{part} is of run {found}, not of run {wanted}; \
         to join a run, a shard needs that run's --run-id"
    )]
    OtherRun {
        part: String,
        found: String,
        wanted: String,
    },
    #[error("{part} ran on commit {found}, and the newest shard on {wanted}")]
    OtherCommit {
        part: String,
        found: String,
        wanted: String,
    },
    #[error("{0} is in the results twice")]
    Twice(String),
    #[error(
        "the shards hold {held} tests of the {selected} selected; \
         give every shard the same --timings"
    )]
    Gap { held: usize, selected: usize },
}

impl Report {
    /// Whether it ended too long ago to be of tonight's run.
    pub fn is_of_earlier_night(&self) -> bool {
        let age = self.run.age().unwrap_or_default();
        age.as_secs_f64() - self.seconds > LONGEST_QUEUE.as_secs_f64()
    }

    /// What the messages of a merge call it.
    pub fn name_as_part(&self) -> String {
        match self.shard {
            Some(shard) => format!("shard {} of {}", shard.index, shard.count),
            None => "one of the runs".to_owned(),
        }
    }

    /// Fails unless the parts are of one run and have finished, every shard is there once, and
    /// every selected test is in just one.
    ///
    /// That run is `run_id`, or else the newest part's. A part with no identity fits any run.
    pub fn merge(parts: Vec<Self>, run_id: Option<&str>) -> Result<Self, MergeError> {
        let first = parts.first().ok_or(MergeError::Nothing)?;
        if let Some(newer) = parts.iter().find(|part| part.format > FORMAT) {
            return Err(MergeError::Newer(newer.format));
        }
        let is_unfinished = |part: &&Self| part.run.state == RunState::Unfinished;
        if let Some(part) = parts.iter().find(is_unfinished) {
            return Err(MergeError::Unfinished(part.name_as_part()));
        }
        let run = merged_run(&parts, run_id);
        for part in &parts {
            check_is_of_run(part, &run)?;
        }
        let selections: BTreeSet<u32> = parts.iter().filter_map(|it| it.run.selection).collect();
        if selections.len() > 1 || parts.iter().any(|part| !is_same_split(part, first)) {
            return Err(MergeError::Mixed);
        }
        check_flags_agree(&parts)?;
        check_nothing_is_twice(&parts)?;
        if let Some(shard) = first.shard {
            check_nothing_is_missing(&parts, shard)?;
        }

        // The shards ran side by side.
        let seconds = parts.iter().map(|part| part.seconds).fold(0.0, f64::max);
        let coverage = merged_coverage(&parts);
        let mut tests: Vec<_> = parts.into_iter().flat_map(|part| part.tests).collect();
        // The first release stored a stopped run with no failure in it.
        if let Some(failure) = unreported_failure(&tests, run.state == RunState::Stopped, None) {
            tests.push(run_error("mkodt", failure));
        }
        Ok(Self {
            run,
            coverage,
            ..Self::new(tests, None, seconds)
        })
    }
}

fn merged_run(parts: &[Report], run_id: Option<&str>) -> Run {
    let mut oldest_first: Vec<&Run> = parts.iter().map(|part| &part.run).collect();
    oldest_first.sort_by_key(|run| &run.started);

    let mut merged = Run {
        // A whole run that is only given other forms stays what it was.
        is_merged: !matches!(parts, [only] if only.shard.is_none() && !only.run.is_merged),
        ..Run::default()
    };
    for run in oldest_first {
        if run.id.is_some() {
            merged.id.clone_from(&run.id);
            merged.id_variable.clone_from(&run.id_variable);
        }
        merged.is_live |= run.is_live;
        merged.mode = run.mode.clone().or(merged.mode);
        merged.commit = run.commit.clone().or(merged.commit);
        merged.started = merged.started.or_else(|| run.started.clone());
        if run.state == RunState::Stopped {
            merged.state = RunState::Stopped;
        }
        for warning in &run.warnings {
            if !merged.warnings.contains(warning) {
                merged.warnings.push(warning.clone());
            }
        }
    }
    merged.id = run_id.map(str::to_owned).or(merged.id);

    if let Some(id) = &merged.id {
        for part in parts.iter().filter(|part| part.run.id.is_none()) {
            let part = part.name_as_part();
            let warning = format!("{part} has no run ID, so it may not be of run {id}");
            merged.warnings.push(warning);
        }
    } else if time_between_starts(parts) > LONGEST_QUEUE {
        let warning = "the results have no run ID, and started over 12 hours apart: \
            some may be of an earlier run";
        merged.warnings.push(warning.to_owned());
    }
    let commits: BTreeSet<_> = parts
        .iter()
        .filter_map(|it| it.run.commit.as_ref())
        .collect();
    if commits.len() > 1 {
        let warning = format!("the results are of {} different commits", commits.len());
        merged.warnings.push(warning);
    }
    merged
}

/// From the first part's start to the last one's.
fn time_between_starts(parts: &[Report]) -> Duration {
    let dates = parts.iter().filter_map(|part| part.run.started.as_deref());
    let starts = dates.filter_map(|date| humantime::parse_rfc3339(date).ok());
    match (starts.clone().min(), starts.max()) {
        (Some(first), Some(last)) => last.duration_since(first).unwrap_or_default(),
        _ => Duration::ZERO,
    }
}

/// A part's identity decides. Without one, its commit may still show a shard to be stale.
fn check_is_of_run(part: &Report, run: &Run) -> Result<(), MergeError> {
    if let Some(found) = &part.run.id
        && let Some(wanted) = &run.id
        && !part.run.has_id_of(run)
    {
        return Err(MergeError::OtherRun {
            part: part.name_as_part(),
            found: found.clone(),
            wanted: wanted.clone(),
        });
    }
    if part.run.id.is_none()
        && part.shard.is_some()
        && let Some(found) = &part.run.commit
        && let Some(wanted) = &run.commit
        && found != wanted
    {
        return Err(MergeError::OtherCommit {
            part: part.name_as_part(),
            found: found.clone(),
            wanted: wanted.clone(),
        });
    }
    Ok(())
}

fn check_flags_agree(parts: &[Report]) -> Result<(), MergeError> {
    let mut all = parts.iter().filter_map(|part| part.run.flags.as_ref());
    if let Some(first) = all.next()
        && let Some(other) = all.find(|flags| *flags != first)
    {
        return Err(MergeError::OtherFlags(first.clone(), other.clone()));
    }
    Ok(())
}

fn is_same_split(one: &Report, other: &Report) -> bool {
    let split = |shard: Shard| (shard.count, shard.selected);
    one.shard.map(split) == other.shard.map(split)
}

/// The tests that were selected, without the errors of the runs themselves.
fn selected_tests(parts: &[Report]) -> impl Iterator<Item = &TestResult> {
    let tests = parts.iter().flat_map(|part| &part.tests);
    tests.filter(|test| !test.is_stand_in)
}

fn check_nothing_is_twice(parts: &[Report]) -> Result<(), MergeError> {
    let mut seen = BTreeSet::new();
    let shards = parts.iter().filter(|part| part.shard.is_some());
    let tests = selected_tests(parts).map(TestResult::id);
    for name in shards.map(Report::name_as_part).chain(tests) {
        if let Some(name) = seen.replace(name) {
            return Err(MergeError::Twice(name));
        }
    }
    Ok(())
}

fn check_nothing_is_missing(parts: &[Report], any_shard: Shard) -> Result<(), MergeError> {
    let Shard {
        count, selected, ..
    } = any_shard;
    let shards = parts.iter().filter_map(|part| part.shard);
    let present: BTreeSet<usize> = shards.map(|shard| shard.index).collect();
    if let Some(index) = (1..=count).find(|index| !present.contains(index)) {
        return Err(MergeError::Missing { index, count });
    }

    let held = selected_tests(parts).count();
    if held != selected {
        return Err(MergeError::Gap { held, selected });
    }
    Ok(())
}

/// `None` if a shard did not count, since the list would then name controls that are used.
fn merged_coverage(parts: &[Report]) -> Option<Coverage> {
    let mut all = Coverage::default();
    for part in parts {
        all.merge(part.coverage.clone()?);
    }
    Some(all)
}
