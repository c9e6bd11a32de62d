//! Reading an effects baseline, and comparing each step with it.

use std::collections::VecDeque;
use std::io;
use std::path::Path;

use dacapo_format::{Baseline, Block, Folded, Id, effect_lines, is_rewrite_marker};
use dacapo_protocol::{Failure, FailureKind, codes};
use dacapo_store::{BaselineError, Secrets};
use dacapo_target::Target;
use dacapo_target::diff::MOST_EDITS;
use foldhash::{HashMap, HashMapExt};

use crate::context::Context;

/// The effects of a step that are not those of its block. Both sides are masked.
///
/// What was found is not folded.
pub(super) struct Mismatch {
    pub(super) expected: Vec<String>,
    pub(super) found: Vec<String>,
}

/// `None` if the step has the effects that it should. With no block, it should have none.
pub(super) fn compare<T: Target>(
    block: Option<&Block>,
    effects: &[String],
    context: &Context<T>,
) -> Option<Mismatch> {
    let secrets = &context.scenario.secrets;
    let mismatch = compare_lines(block, effects, secrets)?;
    if may_have_long_shortest_difference(&mismatch.expected)
        && let Some(shortest) = context
            .target
            .shortest_effects(&|it| context.scenario.mask(it))
    {
        return compare_lines(block, &effect_lines(&shortest), secrets);
    }
    Some(mismatch)
}

/// A baseline of the first release has the shortest difference of each value, however long. That is
/// slow to find, so it is not looked for to fail a block that cannot hold one.
fn may_have_long_shortest_difference(expected: &[String]) -> bool {
    expected.len() > MOST_EDITS && !expected.iter().any(|line| is_rewrite_marker(line))
}

fn compare_lines(block: Option<&Block>, effects: &[String], secrets: &Secrets) -> Option<Mismatch> {
    let expected = || block.into_iter().flat_map(Block::effects);
    let found = || effects.iter().map(|line| line.trim());
    if expected().eq(found()) {
        return None;
    }
    // A baseline holds a password in clear if that was not known when it was written.
    let masked = |line: &str| secrets.mask(line.to_owned());
    let expected: Vec<String> = expected().map(masked).collect();
    let found: Vec<String> = found().map(masked).collect();
    if expected == found {
        return None;
    }
    // A short password may be among a digest's digits by chance, so this side is masked again too.
    let folded = Folded::of(found.iter().map(String::as_str)).lines;
    let is_same = folded
        .iter()
        .map(|line| masked(line))
        .eq(expected.iter().cloned());
    (!is_same).then_some(Mismatch { expected, found })
}

pub(super) fn is_missing(error: &BaselineError) -> bool {
    matches!(error, BaselineError::Io(error) if error.kind() == io::ErrorKind::NotFound)
}

/// The failure for a baseline that could not be read.
pub(super) fn unusable(path: &Path, error: BaselineError, advice: &str) -> Failure {
    let cause = if is_missing(&error) {
        "the effects baseline is missing"
    } else {
        "the effects baseline cannot be read"
    };
    Failure::new(codes::DIFFERENT, cause, advice)
        .of_kind(FailureKind::Setup)
        .comparing(path.display(), error)
}

/// The blocks of a baseline that no interaction has claimed yet.
pub(super) struct UnclaimedBlocks {
    blocks: VecDeque<Block>,
    /// The baseline without its blocks.
    emptied: Baseline,
    /// How many each ID has, so that only a record and a baseline that differ in order cost a
    /// search. They are counted when an interaction first lacks the next block.
    counts: Option<HashMap<Id, usize>>,
}

impl UnclaimedBlocks {
    pub(super) fn of(baseline: Baseline) -> Self {
        Self {
            emptied: baseline.emptied(),
            blocks: baseline.blocks.into(),
            counts: None,
        }
    }

    pub(super) fn checks_start_up(&self) -> bool {
        self.emptied.checks_start_up()
    }

    /// A baseline of the same format, with no blocks.
    pub(super) fn emptied(&self) -> Baseline {
        self.emptied.clone()
    }

    pub(super) fn first(&self) -> Option<&Block> {
        self.blocks.front()
    }

    pub(super) fn claim(&mut self, id: &Id) -> Option<Block> {
        if self.counts.is_none() && self.blocks.front()?.id == *id {
            return self.blocks.pop_front();
        }
        let counts = self.counts.get_or_insert_with(|| count_ids(&self.blocks));
        let count = counts.get_mut(id)?;
        *count = count.checked_sub(1)?;
        let position = self.blocks.iter().position(|block| block.id == *id)?;
        self.blocks.remove(position)
    }
}

fn count_ids(blocks: &VecDeque<Block>) -> HashMap<Id, usize> {
    let mut counts = HashMap::with_capacity(blocks.len());
    for block in blocks {
        *counts.entry(block.id.clone()).or_default() += 1;
    }
    counts
}
