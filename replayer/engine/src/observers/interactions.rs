//! Keeping what has been replayed, for a capture that goes on from there.

use std::mem;

use dacapo_format::Interaction;
use dacapo_protocol::Failure;
use dacapo_recorder::Head;
use dacapo_target::Target;

use crate::context::Context;
use crate::observer::Observer;

#[derive(Default)]
pub(super) struct InteractionKeeper(Vec<Interaction>);

impl<T: Target> Observer<T> for InteractionKeeper {
    fn step_ended(
        &mut self,
        _: &mut Context<T>,
        interaction: &Interaction,
        _: &[String],
    ) -> Result<(), Failure> {
        self.0.push(interaction.clone());
        Ok(())
    }

    fn hand_over(&mut self, head: &mut Head) {
        head.interactions = mem::take(&mut self.0);
    }
}
