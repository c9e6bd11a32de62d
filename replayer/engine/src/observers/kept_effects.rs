//! The effects of the steps that `--from` keeps, and that `--until` passes through.
//!
//! A difference must not stop such a replay, since a person comes here to look at a scenario that
//! fails, or to mend it. But it must not slip into the baseline either. So it is a warning, and a
//! capture that goes on keeps what the baseline had.

use std::mem;
use std::path::Path;

use dacapo_format::{Baseline, Id, Interaction};
use dacapo_protocol::Failure;
use dacapo_recorder::{Head, step_of};
use dacapo_store::baselines;
use dacapo_target::Target;

use super::expected_effects::{self, UnclaimedBlocks};
use crate::context::Context;
use crate::observer::Observer;
use crate::record::Record;

#[derive(Default)]
pub(super) struct KeptEffects {
    /// `None` if there is no baseline.
    earlier: Option<UnclaimedBlocks>,
    kept: Baseline,
}

impl KeptEffects {
    pub(super) fn open(path: &Path, record: &Record) -> Result<Self, Failure> {
        let earlier = match baselines::read(path) {
            Ok(own) => Some(UnclaimedBlocks::of(record.with_parts(own)?)),
            Err(error) if expected_effects::is_missing(&error) => None,
            Err(error) => {
                let advice = "Mend it, or delete it to go on without one.";
                return Err(expected_effects::unusable(path, error, advice));
            }
        };
        let kept = earlier.as_ref().map(UnclaimedBlocks::emptied);
        Ok(Self {
            earlier,
            kept: kept.unwrap_or_default(),
        })
    }

    fn keep_earlier<T: Target>(&mut self, context: &mut Context<T>, id: &Id, effects: &[String]) {
        let block = self.earlier.as_mut().and_then(|it| it.claim(id));
        let mismatch = expected_effects::compare(block.as_ref(), effects, context);
        // Later differences mostly follow from the first.
        if mismatch.is_some() && context.outcome.stale_step.is_none() {
            context.outcome.stale_step = Some(id.to_string());
            context.outcome.warnings.push(format!(
                "{id}: the effects differ from the baseline, which stays as it was for this \
                 step; a replay shows the difference, and --update accepts it"
            ));
        }
        self.kept.blocks.extend(block);
    }
}

impl<T: Target> Observer<T> for KeptEffects {
    fn needs_effects(&self) -> bool {
        true
    }

    fn started(&mut self, context: &mut Context<T>, effects: &[String]) {
        if self.earlier.is_none() {
            self.kept.add_start_up(effects);
        } else if self.kept.checks_start_up() {
            self.keep_earlier(context, &Id::start_up(), effects);
        }
    }

    fn step_ended(
        &mut self,
        context: &mut Context<T>,
        interaction: &Interaction,
        effects: &[String],
    ) -> Result<(), Failure> {
        let id = &interaction.id;
        if self.earlier.is_some() {
            self.keep_earlier(context, id, effects);
        } else {
            let words = step_of(&context.target, interaction).words;
            self.kept.add(id.clone(), words, effects);
        }
        Ok(())
    }

    fn hand_over(&mut self, head: &mut Head) {
        head.effects = Some(mem::take(&mut self.kept));
    }
}
