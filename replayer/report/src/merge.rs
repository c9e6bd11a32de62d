//! One report from those of the shards.

use std::collections::BTreeSet;

use dacapo_protocol::Coverage;

use crate::report::{FORMAT, Report, Shard};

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
    #[error("shard {index} of {count} is missing")]
    Missing { index: usize, count: usize },
    #[error("{0} is in the results twice")]
    Twice(String),
    #[error(
        "the shards hold {held} tests of the {selected} selected; \
         give every shard the same --timings"
    )]
    Gap { held: usize, selected: usize },
}

impl Report {
    /// Fails unless every shard is there once, and every selected test is in just one.
    pub fn merge(parts: Vec<Self>) -> Result<Self, MergeError> {
        let first = parts.first().ok_or(MergeError::Nothing)?;
        if let Some(newer) = parts.iter().find(|part| part.format > FORMAT) {
            return Err(MergeError::Newer(newer.format));
        }
        if parts.iter().any(|part| !is_same_split(part, first)) {
            return Err(MergeError::Mixed);
        }
        check_no_test_is_twice(&parts)?;
        if let Some(shard) = first.shard {
            check_nothing_is_missing(&parts, shard)?;
        }

        // The shards ran side by side.
        let seconds = parts.iter().map(|part| part.seconds).fold(0.0, f64::max);
        let coverage = merged_coverage(&parts);
        let tests = parts.into_iter().flat_map(|part| part.tests).collect();
        Ok(Self {
            coverage,
            ..Self::new(tests, None, seconds)
        })
    }
}

fn is_same_split(one: &Report, other: &Report) -> bool {
    let split = |shard: Shard| (shard.count, shard.selected);
    one.shard.map(split) == other.shard.map(split)
}

fn check_no_test_is_twice(parts: &[Report]) -> Result<(), MergeError> {
    let mut seen = BTreeSet::new();
    for test in parts.iter().flat_map(|part| &part.tests) {
        if !seen.insert(test.id()) {
            return Err(MergeError::Twice(test.id()));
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

    let held = parts.iter().map(|part| part.tests.len()).sum();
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
