//! Splitting a selection among machines, each of which works out the same split alone.

use std::collections::HashMap;
use std::str::FromStr;

use dacapo_report::{Report, Shard, Verdict};

use crate::workspace::Test;

/// Part `index`, from 1, of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wanted {
    index: usize,
    count: usize,
}

impl FromStr for Wanted {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed = if text.eq_ignore_ascii_case("auto") {
            from_scheduler(|name| std::env::var(name).ok()?.trim().parse().ok())?
        } else {
            let parts = text.split_once('/').and_then(|(index, count)| {
                Some((index.trim().parse().ok()?, count.trim().parse().ok()?))
            });
            parts.ok_or("expected I/N, such as 1/4, or auto")?
        };
        match parsed {
            (index, count) if (1..=count).contains(&index) => Ok(Self { index, count }),
            (index, count) => Err(format!(
                "there is no shard {index} of {count}: they count from 1"
            )),
        }
    }
}

fn from_scheduler(number: impl Fn(&str) -> Option<usize>) -> Result<(usize, usize), String> {
    let slurm = |name| number(&format!("SLURM_ARRAY_TASK_{name}"));
    if let (Some(id), Some(count), Some(min), Some(max)) =
        (slurm("ID"), slurm("COUNT"), slurm("MIN"), slurm("MAX"))
    {
        let step = slurm("STEP").unwrap_or(1).max(1);
        let is_regular = max.saturating_sub(min) / step + 1 == count;
        let place = is_regular.then_some((id.saturating_sub(min) / step + 1, count));
        return place
            .ok_or_else(|| "the job array has gaps; use a range, such as --array=1-8".to_owned());
    }
    let gitlab = number("CI_NODE_TOTAL").map(|count| (number("CI_NODE_INDEX").unwrap_or(1), count));
    gitlab.ok_or_else(|| {
        "neither Slurm's SLURM_ARRAY_TASK_* nor GitLab's CI_NODE_* variables are set".to_owned()
    })
}

impl Wanted {
    /// Gives each test, the longest first, to the shard with the least to do. A test with no time counts as the mean.
    pub(crate) fn take(self, tests: Vec<Test>, timings: Option<&Report>) -> (Vec<Test>, Shard) {
        let timed = timings
            .iter()
            .flat_map(|report| &report.tests)
            .filter(|test| test.verdict != Verdict::NotRun);
        let times: Vec<(String, u64)> = timed
            .map(|test| (test.id(), (test.seconds * 1e3).clamp(1.0, 1e12) as u64))
            .collect();
        let mean = times
            .iter()
            .map(|(_, time)| time)
            .sum::<u64>()
            .checked_div(times.len() as u64)
            .unwrap_or(1);
        let times: HashMap<String, u64> = times.into_iter().collect();
        let mut tests: Vec<(u64, Test)> = tests
            .into_iter()
            .map(|test| (times.get(&test.id()).copied().unwrap_or(mean), test))
            .collect();
        tests.sort_by_key(|(time, _)| std::cmp::Reverse(*time));
        let shard = Shard {
            index: self.index,
            count: self.count,
            selected: tests.len(),
        };
        let mut loads = vec![0; self.count.min(tests.len())];
        tests.retain(|(time, _)| {
            let lightest = (0..loads.len())
                .min_by_key(|at| loads[*at])
                .unwrap_or_default();
            loads[lightest] += time;
            lightest + 1 == self.index
        });
        (tests.into_iter().map(|(_, test)| test).collect(), shard)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(variables: &[(&str, usize)]) -> Result<(usize, usize), String> {
        from_scheduler(|name| {
            variables
                .iter()
                .find(|(suffix, _)| name.ends_with(suffix))
                .map(|(_, value)| *value)
        })
    }

    #[test]
    fn a_job_array_may_start_anywhere_and_take_steps() {
        assert_eq!(
            place(&[("_ID", 0), ("_COUNT", 4), ("_MIN", 0), ("_MAX", 3)]),
            Ok((1, 4))
        );
        assert_eq!(
            place(&[
                ("_ID", 9),
                ("_COUNT", 3),
                ("_MIN", 5),
                ("_MAX", 9),
                ("_STEP", 2)
            ]),
            Ok((3, 3))
        );
        assert!(
            place(&[("_ID", 1), ("_COUNT", 3), ("_MIN", 1), ("_MAX", 7)])
                .unwrap_err()
                .contains("gaps")
        );
    }

    #[test]
    fn gitlab_is_read_and_no_scheduler_is_an_error() {
        assert_eq!(
            place(&[("CI_NODE_INDEX", 2), ("CI_NODE_TOTAL", 5)]),
            Ok((2, 5))
        );
        assert!(place(&[]).is_err());
    }
}
