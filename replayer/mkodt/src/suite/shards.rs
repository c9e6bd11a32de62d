//! Splitting a selection among machines, each of which works out the same split alone.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::env;
use std::path::Path;
use std::str::FromStr;

use dacapo_report::{Report, Run, Shard, TestResult, Verdict, files};

use super::job_array::Task;
use super::workspace::Test;

/// No test counts as longer, so that a damaged report cannot make a sum overflow.
const LONGEST_MILLISECONDS: f64 = 1e12;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PartError {
    #[error("expected I/N, such as 1/4, or auto")]
    Syntax,
    #[error("there is no shard {index} of {count}: they count from 1")]
    OutOfRange { index: usize, count: usize },
    #[error("the job array has gaps; use a range, such as --array=1-8")]
    Gaps,
    #[error("neither Slurm's SLURM_ARRAY_TASK_* nor GitLab's CI_NODE_* variables are set")]
    NoScheduler,
}

/// Part `index`, from 1, of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    index: usize,
    count: usize,
}

/// The part that is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PartChoice {
    Given(Part),
    /// The one that Slurm or GitLab says.
    Auto,
}

impl FromStr for PartChoice {
    type Err = PartError;

    fn from_str(text: &str) -> Result<Self, PartError> {
        if text.eq_ignore_ascii_case("auto") {
            return Ok(Self::Auto);
        }
        let (index, count) = text.split_once('/').ok_or(PartError::Syntax)?;
        let (index, count) = number(index).zip(number(count)).ok_or(PartError::Syntax)?;
        Ok(Self::Given(Part::new(index, count)?))
    }
}

fn number(text: &str) -> Option<usize> {
    text.trim().parse().ok()
}

impl PartChoice {
    /// A Slurm task that is submitted again takes its place in the run whose shards are in
    /// `results`, and `run` then gets that run's identity.
    pub(crate) fn resolve(self, run: &mut Run, results: &Path) -> Result<Part, PartError> {
        let variable = |name: &str| number(&env::var(name).ok()?);
        self.resolve_with(variable, run, || {
            files::read_shards(results).unwrap_or_default()
        })
    }

    /// `variable` gives the number that a variable of the environment holds.
    fn resolve_with(
        self,
        variable: impl Fn(&str) -> Option<usize>,
        run: &mut Run,
        earlier_shards: impl FnOnce() -> Vec<Report>,
    ) -> Result<Part, PartError> {
        let Some(task) = Task::read(&variable) else {
            return match self {
                Self::Given(part) => Ok(part),
                Self::Auto => Part::new(
                    variable("CI_NODE_INDEX").unwrap_or(1),
                    variable("CI_NODE_TOTAL").ok_or(PartError::NoScheduler)?,
                ),
            };
        };
        if self.may_be_partial(task, run)
            && let Some(part) = self.rejoin(task, run, &earlier_shards())
        {
            return Ok(part);
        }
        run.array = Some(task.array);
        match self {
            Self::Given(part) => Ok(part),
            Self::Auto => {
                if task.count == 1 {
                    let warning = "the job array has one task, so this one runs every test; \
                        to run one shard again, give --shard I/N and the run's --run-id";
                    run.warnings.push(warning.to_owned());
                }
                Part::new(task.index().ok_or(PartError::Gaps)?, task.count)
            }
        }
    }

    /// Whether the task's array may be a few tasks of another. A plain range is a run of its own.
    fn may_be_partial(self, task: Task, run: &Run) -> bool {
        match self {
            Self::Given(part) => task.count < part.count,
            Self::Auto => task.count == 1 || task.index().is_none() || run.is_named_by_user(),
        }
    }

    fn rejoin(self, task: Task, run: &mut Run, earlier: &[Report]) -> Option<Part> {
        let found = task.earlier_run(run, earlier)?;
        let part = match self {
            Self::Given(part) if part.count == found.count => part,
            Self::Given(_) => return None,
            Self::Auto => {
                // `--array=1` is also the way to ask for a whole run on one machine.
                let may_be_whole = task.count == 1 && found.index == 1 && found.has_passed;
                if may_be_whole && !run.is_named_by_user() {
                    return None;
                }
                Part::new(found.index, found.count).ok()?
            }
        };
        let id = found.run.id.as_deref().unwrap_or("before it");
        run.warnings.push(format!(
            "task {} was submitted again, and is taken as shard {} of {} of run {id}",
            task.id, part.index, part.count
        ));
        run.id.clone_from(&found.run.id);
        run.id_variable.clone_from(&found.run.id_variable);
        run.array = found.run.array;
        Some(part)
    }
}

impl Part {
    fn new(index: usize, count: usize) -> Result<Self, PartError> {
        if !(1..=count).contains(&index) {
            return Err(PartError::OutOfRange { index, count });
        }
        Ok(Self { index, count })
    }

    /// This part of so many tests.
    pub(crate) fn of(self, selected: usize) -> Shard {
        Shard {
            index: self.index,
            count: self.count,
            selected,
        }
    }

    /// This part's tests. Each test, the longest first, goes to the part with the least to do.
    pub(crate) fn take(self, tests: Vec<Test>, timings: Option<&Report>) -> (Vec<Test>, Shard) {
        let shard = self.of(tests.len());
        let times = Times::new(timings.map_or(&[], |report| &report.tests));
        let mut timed: Vec<(u64, Test)> = tests
            .into_iter()
            .map(|test| (times.of(&test), test))
            .collect();
        timed.sort_by_key(|(time, _)| Reverse(*time));

        // Parts beyond the number of tests get none, however many are asked for.
        let mut loads = vec![0; self.count.min(timed.len())];
        let mut own = Vec::new();
        for (time, test) in timed {
            let lightest = (0..loads.len()).min_by_key(|part| loads[*part]);
            let lightest = lightest.unwrap_or_default();
            loads[lightest] += time;
            if lightest + 1 == self.index {
                own.push(test);
            }
        }
        (own, shard)
    }
}

/// What tells two selections apart, even if they have as many tests.
#[derive(Clone, Copy)]
pub(crate) struct Checksums {
    pub(crate) names: u32,
    pub(crate) scripts: u32,
}

pub(crate) fn checksums(tests: &[Test]) -> Checksums {
    let mut names = crc32fast::Hasher::new();
    let mut scripts = crc32fast::Hasher::new();
    for test in tests {
        let line = format!("{}/{}\n", test.suite.folder_name(), test.id());
        names.update(line.as_bytes());
        // As text, so that two checkouts with other line ends agree.
        let script = dacapo_store::read_text(&test.script).unwrap_or_default();
        scripts.update(script.as_bytes());
    }
    Checksums {
        names: names.finalize(),
        scripts: scripts.finalize(),
    }
}

/// How long tests took in an earlier run. In whole milliseconds, every machine adds them up alike.
struct Times {
    by_id: HashMap<String, u64>,
    mean: u64,
}

impl Times {
    fn new(results: &[TestResult]) -> Self {
        let mut by_id = HashMap::new();
        let mut total: u64 = 0;
        let mut count = 0;
        for result in results {
            // A file of times that was written by hand may give no verdicts.
            let has_run = result.verdict != Verdict::NotRun || result.seconds > 0.0;
            if has_run && !result.is_stand_in {
                let time = (result.seconds * 1e3).clamp(1.0, LONGEST_MILLISECONDS) as u64;
                by_id.insert(result.id(), time);
                total += time;
                count += 1;
            }
        }
        let mean = total.checked_div(count).unwrap_or(1);
        Self { by_id, mean }
    }

    /// A test with no time counts as the mean.
    fn of(&self, test: &Test) -> u64 {
        self.by_id.get(&test.id()).copied().unwrap_or(self.mean)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each variable is given by the end of its name.
    fn part(variables: &[(&str, usize)]) -> Result<(usize, usize), PartError> {
        let variable = |name: &str| {
            let found = variables.iter().find(|(end, _)| name.ends_with(end));
            found.map(|(_, value)| *value)
        };
        let part = PartChoice::Auto.resolve_with(variable, &mut Run::default(), Vec::new)?;
        Ok((part.index, part.count))
    }

    #[test]
    fn a_job_array_may_start_anywhere_and_take_steps() {
        let from_zero = [("_ID", 0), ("_COUNT", 4), ("_MIN", 0), ("_MAX", 3)];
        assert_eq!(part(&from_zero), Ok((1, 4)));

        let in_steps = [
            ("_ID", 9),
            ("_COUNT", 3),
            ("_MIN", 5),
            ("_MAX", 9),
            ("_STEP", 2),
        ];
        assert_eq!(part(&in_steps), Ok((3, 3)));

        let with_gaps = [("_ID", 1), ("_COUNT", 3), ("_MIN", 1), ("_MAX", 7)];
        assert!(part(&with_gaps).unwrap_err().to_string().contains("gaps"));
    }

    #[test]
    fn gitlab_is_read_and_no_scheduler_is_an_error() {
        let gitlab = [("CI_NODE_INDEX", 2), ("CI_NODE_TOTAL", 5)];
        assert_eq!(part(&gitlab), Ok((2, 5)));
        assert_eq!(part(&[]), Err(PartError::NoScheduler));
    }
}
