//! The effects of the steps that `--from` keeps, and that `--until` passes through.
//!
//! A difference must not stop such a replay, since a person comes here to look at a scenario that
//! fails, or to mend it. But it must not slip into the baseline either. So it is a warning, and a
//! capture that goes on keeps what the baseline had.

use std::collections::VecDeque;
use std::path::Path;
use std::{io, mem};

use dacapo_format::{Baseline, Block, Id, Interaction};
use dacapo_protocol::{Failure, codes};
use dacapo_recorder::{Head, step_of};
use dacapo_store::{BaselineError, baselines};
use dacapo_target::Target;
use foldhash::{HashMap, HashMapExt};

use crate::context::Context;
use crate::observer::Observer;

pub(super) struct KeptEffects {
    /// The baseline's blocks that no step has claimed yet. `None` if there is no baseline.
    earlier: Option<HashMap<Id, VecDeque<Block>>>,
    kept: Baseline,
    has_warned: bool,
}

impl KeptEffects {
    pub(super) fn open(path: &Path) -> Result<Self, Failure> {
        let earlier = match baselines::read(path) {
            Ok(baseline) => Some(blocks_by_id(baseline)),
            Err(BaselineError::Io(error)) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => {
                let cause = "the effects baseline cannot be read";
                let advice = "Mend it, or delete it to go on without one.";
                let failure = Failure::new(codes::DIFFERENT, cause, advice);
                return Err(failure.comparing(path.display(), error));
            }
        };
        Ok(Self {
            earlier,
            kept: Baseline::default(),
            has_warned: false,
        })
    }
}

impl<T: Target> Observer<T> for KeptEffects {
    fn needs_effects(&self) -> bool {
        true
    }

    fn step_ended(
        &mut self,
        context: &mut Context<T>,
        interaction: &Interaction,
        effects: &[String],
    ) -> Result<(), Failure> {
        let id = &interaction.id;
        let Some(earlier) = &mut self.earlier else {
            let words = step_of(&context.target, interaction).words;
            self.kept.add(id.clone(), words, effects);
            return Ok(());
        };
        let block = earlier.get_mut(id).and_then(VecDeque::pop_front);
        let expected = block.iter().flat_map(Block::effects);
        let is_same = expected.eq(effects.iter().map(|line| line.trim()));
        // Later differences mostly follow from the first.
        if !is_same && !self.has_warned {
            self.has_warned = true;
            context.outcome.warnings.push(format!(
                "{id}: the effects differ from the baseline, which stays as it was for this \
                 step; a replay shows the difference, and --update accepts it"
            ));
        }
        self.kept.blocks.extend(block);
        Ok(())
    }

    fn hand_over(&mut self, head: &mut Head) {
        head.effects = Some(mem::take(&mut self.kept));
    }
}

fn blocks_by_id(baseline: Baseline) -> HashMap<Id, VecDeque<Block>> {
    let mut blocks: HashMap<Id, VecDeque<Block>> = HashMap::new();
    for block in baseline.blocks {
        blocks.entry(block.id.clone()).or_default().push_back(block);
    }
    blocks
}
