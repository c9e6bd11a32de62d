//! One report from those of the shards.

use std::collections::BTreeSet;

use super::{FORMAT, Report, Shard};
use dacapo_protocol::Coverage;

/// Why reports do not make a whole.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs)]
pub enum MergeError {
    #[error("there are no results to merge")]
    Nothing,
    #[error(
        "the results are in format {0}, and this mkodt reads up to format {FORMAT}: use a newer mkodt"
    )]
    Newer(u32),
    #[error("the results come from different selections, or different numbers of shards")]
    Mixed,
    #[error("shard {0} of {1} is missing")]
    Missing(usize, usize),
    #[error("{0} is in the results twice")]
    Twice(String),
    #[error("the shards hold {0} tests of the {1} selected; give every shard the same --timings")]
    Gap(usize, usize),
}

impl Report {
    /// Fails unless every shard is there once, and every selected test is in just one.
    pub fn merge(parts: Vec<Self>) -> Result<Self, MergeError> {
        let kind = |part: &Self| part.shard.map(|shard| (shard.count, shard.selected));
        let first = parts.first().ok_or(MergeError::Nothing)?;
        if let Some(newer) = parts.iter().find(|part| part.format > FORMAT) {
            return Err(MergeError::Newer(newer.format));
        }
        if parts.iter().any(|part| kind(part) != kind(first)) {
            return Err(MergeError::Mixed);
        }
        let mut seen = BTreeSet::new();
        if let Some(twice) = parts
            .iter()
            .flat_map(|part| &part.tests)
            .find(|test| !seen.insert(test.id()))
        {
            return Err(MergeError::Twice(twice.id()));
        }
        if let Some(Shard {
            count, selected, ..
        }) = first.shard
        {
            let is_there = |index: &usize| {
                parts
                    .iter()
                    .any(|part| part.shard.is_some_and(|shard| shard.index == *index))
            };
            if let Some(missing) = (1..=count).find(|index| !is_there(index)) {
                return Err(MergeError::Missing(missing, count));
            }
            if seen.len() != selected {
                return Err(MergeError::Gap(seen.len(), selected));
            }
        }
        let seconds = parts.iter().map(|part| part.seconds).fold(0.0, f64::max);
        // With a shard that did not count, the list would name controls that are used.
        let coverage = parts.iter().try_fold(Coverage::default(), |mut all, part| {
            all.merge(part.coverage.clone()?);
            Some(all)
        });
        Ok(Self {
            coverage,
            ..Self::new(
                parts.into_iter().flat_map(|part| part.tests).collect(),
                None,
                seconds,
            )
        })
    }
}
