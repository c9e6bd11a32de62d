//! Slurm's job arrays: which shard a task is, also when it is submitted again.

use dacapo_report::{JobArray, Report, Run};

/// What Slurm tells a task of its array.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub(super) id: usize,
    pub(super) array: JobArray,
    /// How many tasks were submitted.
    pub(super) count: usize,
    last: usize,
}

/// The run that a task has a place in.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Rejoined<'a> {
    pub(super) run: &'a Run,
    /// How many shards that run has.
    pub(super) count: usize,
    /// Which of them the task is.
    pub(super) index: usize,
    /// Whether that shard has already passed.
    pub(super) has_passed: bool,
}

impl Task {
    /// `variable` gives the number that a variable of the environment holds.
    pub(super) fn read(variable: impl Fn(&str) -> Option<usize>) -> Option<Self> {
        let slurm = |name| variable(&format!("SLURM_ARRAY_TASK_{name}"));
        Some(Self {
            id: slurm("ID")?,
            array: JobArray {
                first: slurm("MIN")?,
                step: slurm("STEP").unwrap_or(1).max(1),
            },
            count: slurm("COUNT")?,
            last: slurm("MAX")?,
        })
    }

    /// Its place in its own array, from 1. `None` if that has gaps.
    pub(super) fn index(self) -> Option<usize> {
        if index_in(self.array, self.last)? != self.count {
            return None;
        }
        index_in(self.array, self.id)
    }

    /// The array's run among the `earlier` shards, if this task could be one of its own.
    ///
    /// Slurm gives a task that is submitted again a new array, which says nothing of the first.
    /// The run is the one that `this` is named for by the user, or else the newest.
    pub(super) fn earlier_run<'a>(self, this: &Run, earlier: &'a [Report]) -> Option<Rejoined<'a>> {
        let is_candidate =
            |report: &&Report| !this.is_named_by_user() || report.run.has_id_of(this);
        let candidates = earlier.iter().filter(is_candidate);
        let newest = candidates.max_by_key(|report| &report.run.started)?;
        let run = &newest.run;
        let count = newest.shard?.count;
        let index = index_in(run.array?, self.id)?;
        // The shards of a run test one commit.
        if index > count || self.count >= count || run.commit != this.commit {
            return None;
        }
        let is_its_pass = |report: &Report| {
            let is_its_shard = report.shard.is_some_and(|shard| shard.index == index);
            is_its_shard && report.run.id == run.id && report.has_passed()
        };
        Some(Rejoined {
            run,
            count,
            index,
            has_passed: earlier.iter().any(is_its_pass),
        })
    }
}

fn index_in(array: JobArray, id: usize) -> Option<usize> {
    let offset = id.checked_sub(array.first)?;
    if offset.checked_rem(array.step)? != 0 {
        return None;
    }
    (offset / array.step).checked_add(1)
}
