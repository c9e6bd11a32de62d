//! Splitting a selection among machines, each of which works out the same split alone.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::env;
use std::str::FromStr;

use dacapo_report::{Report, Shard, TestResult, Verdict};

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

impl FromStr for Part {
    type Err = PartError;

    fn from_str(text: &str) -> Result<Self, PartError> {
        let part = if text.eq_ignore_ascii_case("auto") {
            Self::from_scheduler(|name| number(&env::var(name).ok()?))?
        } else {
            Self::from_fraction(text).ok_or(PartError::Syntax)?
        };
        let Self { index, count } = part;
        if !(1..=count).contains(&index) {
            return Err(PartError::OutOfRange { index, count });
        }
        Ok(part)
    }
}

fn number(text: &str) -> Option<usize> {
    text.trim().parse().ok()
}

impl Part {
    fn from_fraction(text: &str) -> Option<Self> {
        let (index, count) = text.split_once('/')?;
        Some(Self {
            index: number(index)?,
            count: number(count)?,
        })
    }

    /// `variable` gives the number that a variable of the environment holds.
    fn from_scheduler(variable: impl Fn(&str) -> Option<usize>) -> Result<Self, PartError> {
        let slurm = |name| variable(&format!("SLURM_ARRAY_TASK_{name}"));
        if let Some(id) = slurm("ID")
            && let Some(count) = slurm("COUNT")
            && let Some(first) = slurm("MIN")
            && let Some(last) = slurm("MAX")
        {
            let step = slurm("STEP").unwrap_or(1).max(1);
            let index_of = |id: usize| id.saturating_sub(first) / step + 1;
            if index_of(last) != count {
                return Err(PartError::Gaps);
            }
            let index = index_of(id);
            return Ok(Self { index, count });
        }
        Ok(Self {
            index: variable("CI_NODE_INDEX").unwrap_or(1),
            count: variable("CI_NODE_TOTAL").ok_or(PartError::NoScheduler)?,
        })
    }

    /// This part's tests. Each test, the longest first, goes to the part with the least to do.
    pub(crate) fn take(self, tests: Vec<Test>, timings: Option<&Report>) -> (Vec<Test>, Shard) {
        let shard = Shard {
            index: self.index,
            count: self.count,
            selected: tests.len(),
        };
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
            if result.verdict != Verdict::NotRun {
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
        let part = Part::from_scheduler(|name| {
            let found = variables.iter().find(|(end, _)| name.ends_with(end));
            found.map(|(_, value)| *value)
        })?;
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
