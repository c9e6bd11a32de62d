//! Going through a record's steps and its answers together, in little memory.

use std::iter::Peekable;

use dacapo_target::Input;

use super::exchange::{Exchange, Moment, Verb};
use crate::id::Id;
use crate::interaction::Interaction;

/// Hands out the exchanges of a file, step by step.
pub struct Lockstep<I: Iterator<Item = Exchange>>(Peekable<I>);

/// The first place at which a record and its answers do not fit each other.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs)]
pub enum Misfit {
    #[error("nothing is stored for {0}, at which an answer or an item arrives")]
    NothingStored(Id),
    #[error("line {line}: {heading} is next, where the record has an arrival at {id}")]
    Skipped {
        line: usize,
        heading: String,
        id: Id,
    },
    #[error("line {line}: the step of {heading} delivers no such thing")]
    NotDelivered { line: usize, heading: String },
    #[error("line {line}: the record lacks the step of {heading}, or has it earlier")]
    NoStep { line: usize, heading: String },
}

impl<I: Iterator<Item = Exchange>> Lockstep<I> {
    /// The exchanges are in the order of their file.
    pub fn new(exchanges: I) -> Self {
        Self(exchanges.peekable())
    }

    /// The next exchanges that belong to no step: those of the start, and of timers.
    pub fn between_steps(&mut self) -> Vec<Exchange> {
        self.next_while(|moment| !matches!(moment, Moment::Step(_)))
    }

    /// Those of the record's next step, and then those [between](Self::between_steps) it and the
    /// next step that has any.
    pub fn through(&mut self, step: &Interaction) -> Vec<Exchange> {
        let part = step.included_part();
        self.next_while(|moment| match moment {
            Moment::Step(id) => *id == step.id || part.is_some_and(|part| id.is_within(part)),
            Moment::Start | Moment::Timer | Moment::Elsewhere => true,
        })
    }

    /// After the last step, those that have found none.
    pub fn rest(self) -> impl Iterator<Item = Exchange> {
        self.0
    }

    /// Goes through all of a record.
    pub fn verify(mut self, steps: impl IntoIterator<Item = Interaction>) -> Result<(), Misfit> {
        self.between_steps();
        for step in steps {
            self.verify_step(&step)?;
        }
        match self.0.next() {
            Some(left) => Err(Misfit::NoStep {
                line: left.line,
                heading: left.heading(),
            }),
            None => Ok(()),
        }
    }

    fn verify_step(&mut self, step: &Interaction) -> Result<(), Misfit> {
        let own = self.through(step);
        // Which step of a part delivers what, only a replay can tell.
        if step.included_part().is_some() {
            return Ok(());
        }
        // What a step delivers comes first. A later answer is that of a call of its own.
        let delivered = own.first().filter(|it| it.verb.opener().is_some());
        if let Some(delivered) = delivered {
            if step.delivers(delivered.verb, &delivered.label.name) {
                return Ok(());
            }
            return Err(Misfit::NotDelivered {
                line: delivered.line,
                heading: delivered.heading(),
            });
        }
        if step.arrival().is_none() {
            return Ok(());
        }
        let id = step.id.clone();
        Err(match own.first().or(self.0.peek()) {
            Some(next) => Misfit::Skipped {
                line: next.line,
                heading: next.heading(),
                id,
            },
            None => Misfit::NothingStored(id),
        })
    }

    fn next_while(&mut self, is_wanted: impl Fn(&Moment) -> bool) -> Vec<Exchange> {
        let wanted = std::iter::from_fn(|| self.0.next_if(|it| is_wanted(&it.moment)));
        wanted.filter(|it| it.moment != Moment::Elsewhere).collect()
    }
}

impl Interaction {
    /// Whether it is the completion of a job.
    pub fn ends_job(&self) -> bool {
        Input::is_job_done(&self.event)
    }

    /// Whether an answer or an item of this name can arrive at it.
    pub(crate) fn delivers(&self, verb: Verb, name: &str) -> bool {
        // A job that has become a call keeps its entry, whose path ends with its name.
        let is_job = verb == Verb::Answer && self.ends_job() && self.path.name() == name;
        is_job || self.arrival() == Some((verb, name))
    }
}
