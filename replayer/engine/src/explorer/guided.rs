//! Making given inputs, and letting all else come as it will.
//!
//! A replay of a record with some steps left out would fail on its answers and its times. Here
//! those are made anew, so whatever inputs are given, the journal is a record that replays.

use std::mem;

use dacapo_format::answers::Verb;
use dacapo_protocol::Failure;
use dacapo_target::{Explorable, Input, NodePath, Origin};

use super::Explorer;

/// The milliseconds after each input: enough for what waits until the typing has stopped.
const PAUSE: u64 = 1000;
/// So many answers, jobs and messages are waited for at a time. Polling would never end.
const MOST_ARRIVALS: usize = 20;

impl<T: Explorable> Explorer<'_, T> {
    pub(super) fn follow_guide(&mut self) -> Result<(), Failure> {
        for entry in mem::take(&mut self.guide) {
            self.receive_all()?;
            if entry.arrival().is_none() {
                self.deliver(&entry.path, &entry.input())?;
            } else if let Some(item) = self.world.next(Verb::Item) {
                self.receive(item)?;
            }
            self.receive_all()?;
            self.wait_until(self.target.now().saturating_add(PAUSE))?;
            if self.target.has_ended() {
                break;
            }
        }
        Ok(())
    }

    fn receive_all(&mut self) -> Result<(), Failure> {
        for _ in 0..MOST_ARRIVALS {
            if self.target.has_ended() {
                break;
            }
            if let Some(answer) = self.world.next(Verb::Answer) {
                self.receive(answer)?;
            } else if let Some((path, input)) = self.unprompted_input() {
                self.deliver(&path, &input)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// The completion of a job, or a message that is ready.
    fn unprompted_input(&mut self) -> Option<(NodePath, Input)> {
        if let Some(job) = self.target.jobs().first() {
            return Some((self.target.path(*job), Input::job_done()));
        }
        for node in self.usable_nodes() {
            let moves = self.target.moves(node, &mut self.dice).into_iter();
            let mut inputs = moves.flat_map(|action| action.inputs);
            if let Some(input) =
                inputs.find(|it| self.target.origin(it.event()) == Origin::Application)
            {
                return Some((self.target.path(node), input));
            }
        }
        None
    }
}
