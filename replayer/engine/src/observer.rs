//! What watches a replay.

use dacapo_format::Interaction;
use dacapo_protocol::{Failure, Outcome};
use dacapo_recorder::Head;
use dacapo_target::{Input, Target};

use crate::checkpoints::DrawnPicture;
use crate::context::Context;

/// Is told of each stage of a replay, in the order of these methods. An error ends the replay.
pub trait Observer<T: Target> {
    /// Whether [`step_ended`](Self::step_ended) needs the effects. They cost time, so they are only
    /// worked out if some observer does.
    fn needs_effects(&self) -> bool {
        false
    }

    /// The application has started. `effects` are the lines that a baseline would hold of that.
    fn started(&mut self, _: &mut Context<T>, _effects: &[String]) {}

    /// An entry has been read, and nothing has been done for it yet.
    fn step_started(&mut self, _: &mut Context<T>, _: &Interaction) -> Result<(), Failure> {
        Ok(())
    }

    /// The timers that were due before the entry have fired.
    fn clock_advanced(&mut self, _: &T) {}

    /// An input has passed every check, and is about to be delivered.
    fn delivering(&mut self, _: &mut T, _node: T::Node, _: &Input) {}

    /// A picture checkpoint has been drawn. After an error it is drawn again, if jobs are running.
    fn picture_drawn(&mut self, _: &mut Context<T>, _: &DrawnPicture) -> Result<(), Failure> {
        Ok(())
    }

    /// The application is idle again. `effects` are the lines that a baseline would hold.
    fn step_ended(
        &mut self,
        _: &mut Context<T>,
        _: &Interaction,
        _effects: &[String],
    ) -> Result<(), Failure> {
        Ok(())
    }

    /// The record and the application have both ended.
    fn record_ended(&mut self) -> Result<(), Failure> {
        Ok(())
    }

    /// Nothing has failed, so this is the time to offer new baselines.
    fn passed(&mut self, _: &mut Context<T>) -> Result<(), Failure> {
        Ok(())
    }

    /// The replay is over, however it went.
    fn conclude(&mut self, _: &mut Outcome) {}

    /// The replay has stopped early, and a capture may go on from what this observer has gathered.
    fn hand_over(&mut self, _: &mut Head) {}
}
