//! Comparing each interaction's effects with the baseline, or gathering a new one.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::{io, mem};

use dacapo_format::{Baseline, Block, Id, Interaction};
use dacapo_protocol::{Failure, FailureKind, Request, codes};
use dacapo_recorder::{Head, step_of};
use dacapo_store::{BaselineError, Scenario, baselines, record_file};
use dacapo_target::Target;
use foldhash::{HashMap, HashMapExt};

use super::mismatch;
use crate::context::Context;
use crate::observer::Observer;

const ADVICE: &str = "Mend the application. If the change is meant, run the test again with \
    --update, or with --heal if nodes were only renamed.";

pub(super) fn baseline_path(request: &Request, scenario: &Scenario) -> PathBuf {
    match &request.record {
        Some(record) => baselines::path_of(&record_file(record)),
        None => scenario.baseline("effects"),
    }
}

/// A baseline that a script does not ask for is the sign of a check that a slip has switched off.
pub(super) fn unused_baseline(request: &Request, scenario: &Scenario) -> Option<String> {
    // A replay by hand has no script, and another record is not the one that the test is for.
    if request.reply.is_none() || request.record.is_some() {
        return None;
    }
    let path = scenario.baseline("effects");
    path.exists().then(|| {
        format!(
            "{} was not compared: say `SetOdtParam Check=effects` before the application starts",
            path.display()
        )
    })
}

/// Keeps the effects as a new baseline, for `--update`.
pub(super) struct EffectsGatherer {
    baseline: Baseline,
    path: PathBuf,
}

impl EffectsGatherer {
    pub(super) fn new(request: &Request, scenario: &Scenario) -> Self {
        Self {
            baseline: Baseline::default(),
            path: baseline_path(request, scenario),
        }
    }
}

impl<T: Target> Observer<T> for EffectsGatherer {
    fn needs_effects(&self) -> bool {
        true
    }

    fn step_ended(
        &mut self,
        context: &mut Context<T>,
        interaction: &Interaction,
        effects: &[String],
    ) -> Result<(), Failure> {
        if !effects.is_empty() {
            let words = step_of(&context.target, interaction).words;
            self.baseline.add(interaction.id.clone(), words, effects);
        }
        Ok(())
    }

    fn passed(&mut self, context: &mut Context<T>) -> Result<(), Failure> {
        let path = self.path.clone();
        context.new_baselines.add_effects(path, &self.baseline);
        Ok(())
    }

    fn hand_over(&mut self, head: &mut Head) {
        head.effects = Some(mem::take(&mut self.baseline));
    }
}

/// Fails at the first interaction whose effects are not those of the baseline.
pub(super) struct EffectsCheck {
    path: PathBuf,
    unclaimed: UnclaimedBlocks,
}

impl EffectsCheck {
    /// `None` if the record is not the scenario's own, and has no baseline beside it.
    pub(super) fn open<T>(
        request: &Request,
        context: &mut Context<T>,
    ) -> Result<Option<Self>, Failure> {
        let path = baseline_path(request, &context.scenario);
        let error = match baselines::read(&path) {
            Ok(baseline) => {
                let unclaimed = UnclaimedBlocks::new(baseline);
                return Ok(Some(Self { path, unclaimed }));
            }
            Err(error) => error,
        };
        let is_missing =
            matches!(&error, BaselineError::Io(error) if error.kind() == io::ErrorKind::NotFound);
        if is_missing && request.record.is_some() {
            let remark = format!(
                "effects were not compared, as there is no {}",
                path.display()
            );
            context.outcome.remarks.push(remark);
            return Ok(None);
        }
        let cause = if is_missing {
            "the effects baseline is missing"
        } else {
            "the effects baseline cannot be read"
        };
        let advice = "To write it, run the test again with --update.";
        let failure = Failure::new(codes::DIFFERENT, cause, advice).of_kind(FailureKind::Setup);
        Err(failure.comparing(path.display(), error))
    }
}

impl<T: Target> Observer<T> for EffectsCheck {
    fn needs_effects(&self) -> bool {
        true
    }

    fn step_ended(
        &mut self,
        context: &mut Context<T>,
        interaction: &Interaction,
        effects: &[String],
    ) -> Result<(), Failure> {
        // An interaction with no block is expected to have no effects.
        let block = self.unclaimed.claim(&interaction.id);
        let expected = || block.iter().flat_map(Block::effects);
        let found = || effects.iter().map(|line| line.trim());
        if expected().eq(found()) {
            return Ok(());
        }
        // A baseline holds a password in clear if that was not known when it was written.
        let masked = |line: &str| context.scenario.secrets.mask(line.to_owned());
        let expected: Vec<String> = expected().map(masked).collect();
        let found: Vec<String> = found().map(masked).collect();
        if expected == found {
            return Ok(());
        }
        let cause = "the effects differ from the baseline";
        let failure = Failure::new(codes::DIFFERENT, cause, ADVICE)
            .noting(format!("the baseline is {}", self.path.display()));
        Err(mismatch::explain(failure, context, &expected, &found))
    }

    fn record_ended(&mut self) -> Result<(), Failure> {
        let Some(block) = self.unclaimed.blocks.front() else {
            return Ok(());
        };
        let cause = "the effects baseline does not fit the record";
        let expected = format!("an interaction {}, for which it has effects", block.id);
        Err(Failure::new(codes::DIFFERENT, cause, ADVICE).comparing(expected, "none in the record"))
    }
}

/// The blocks of a baseline that no interaction has claimed yet.
struct UnclaimedBlocks {
    blocks: VecDeque<Block>,
    /// How many each ID has, so that only a record and a baseline that differ in order cost a
    /// search. They are counted when an interaction first lacks the next block.
    counts: Option<HashMap<Id, usize>>,
}

impl UnclaimedBlocks {
    fn new(baseline: Baseline) -> Self {
        Self {
            blocks: baseline.blocks.into(),
            counts: None,
        }
    }

    fn claim(&mut self, id: &Id) -> Option<Block> {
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
