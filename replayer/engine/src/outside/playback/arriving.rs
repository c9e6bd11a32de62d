//! Delivering each answer and item at its step: the stored one, or the real one.

use dacapo_format::answers::{Exchange, Moment, Verb};
use dacapo_format::{Id, Interaction};
use dacapo_outside::{Arrival, Outside, Ticket};
use dacapo_protocol::Failure;
use dacapo_recorder::{Due, differences, exchange_of_arrival, learn_as_stored};
use dacapo_store::Scenario;
use dacapo_target::{Input, Target};

use super::{Awaited, Playback, World};
use crate::context::Context;
use crate::outside::{failures, real_world};

impl Playback {
    /// Whether this entry completes a job that has since become a call.
    #[inline]
    pub(crate) fn replaces_job(&self, entry: &Interaction) -> bool {
        if self.awaited.is_empty() && self.unplaced.is_empty() {
            return false;
        }
        let is_namesake = |call: &Awaited| *call.label.name == *entry.path.name();
        Input::is_job_done(&entry.event)
            && (self.awaited.contains_key(&entry.id) || self.unplaced.iter().any(is_namesake))
    }

    /// Delivers the answer or the item of this entry, and lets the application become idle.
    pub(crate) fn arrive<T: Target>(
        &mut self,
        entry: &Interaction,
        context: &mut Context<T>,
    ) -> Result<(), Failure> {
        let job = entry.path.name();
        match entry.arrival() {
            Some((Verb::Item, name)) => self.arrive_item(&entry.id, name, context),
            Some((_, name)) => self.arrive_answer(&entry.id, name, context),
            None => self.arrive_answer(&entry.id, &job, context),
        }
    }

    fn arrive_answer<T: Target>(
        &mut self,
        step: &Id,
        name: &str,
        context: &mut Context<T>,
    ) -> Result<(), Failure> {
        let is_meant =
            |call: &Awaited| *call.label.name == *name && self.outside.is_open(call.ticket);
        let stored = self.awaited.remove(step).filter(is_meant);
        let call = stored.or_else(|| {
            let position = self.unplaced.iter().position(is_meant)?;
            Some(self.unplaced.remove(position))
        });
        let path = &self.stored.path;
        let call = call.ok_or_else(|| failures::unawaited(step, Verb::Answer, name, path))?;
        self.answer(call, Moment::Step(step.clone()), context)
    }

    fn arrive_item<T: Target>(
        &mut self,
        step: &Id,
        name: &str,
        context: &mut Context<T>,
    ) -> Result<(), Failure> {
        let path = &self.stored.path;
        let item = self.items.take(step);
        let item = item.map_err(|error| failures::damaged(path, &error))?;
        let stored_label = item.as_ref().map(|item| &item.label);
        let stream = stored_label.and_then(|label| self.streams.get_mut(label));
        let stream = stream.filter(|it| *it.label.name == *name && self.outside.is_open(it.ticket));
        let (Some(mut item), Some(stream)) = (item, stream) else {
            return Err(failures::unawaited(step, Verb::Item, name, path));
        };
        item.label = stream.label.clone();
        let ticket = stream.ticket;
        if self.world == World::Stored || item.is_kept {
            stream.overruled += usize::from(item.is_kept);
            return self.deliver_stored(ticket, item, context);
        }
        let now = context.target.now();
        let arrival = real_world::item(&self.outside, ticket, now);
        let mut arrival = arrival.map_err(|waited| failures::no_item(&item, waited, path))?;
        // A kept item may have been written over one that the server still sends, or it may not. So
        // for each, one real item that is not the stored one is passed over, if another follows.
        while stream.overruled > 0
            && !is_as_stored(&arrival, &item, &self.outside, &mut context.scenario)
            && let Ok(next) = real_world::item(&self.outside, ticket, now)
        {
            stream.overruled -= 1;
            arrival = next;
        }
        self.deliver_real(&arrival, Some(item), Moment::Step(step.clone()), context)
    }

    pub(super) fn answer<T: Target>(
        &mut self,
        call: Awaited,
        moment: Moment,
        context: &mut Context<T>,
    ) -> Result<(), Failure> {
        match call.answer {
            Some(mut answer) if !self.is_real(Some(&answer)) => {
                answer.label = call.label;
                self.deliver_stored(call.ticket, answer, context)
            }
            stored => {
                let arrival = real_world::answer(&self.outside, call.ticket);
                self.deliver_real(&arrival, stored, moment, context)
            }
        }
    }

    fn deliver_stored<T: Target>(
        &mut self,
        ticket: Ticket,
        stored: Exchange,
        context: &mut Context<T>,
    ) -> Result<(), Failure> {
        let due = Due::new(ticket, stored, &mut context.scenario);
        let delivered = due.deliver(&self.outside);
        delivered.map_err(|failure| failures::placed(failure, &self.stored.path, &due.stored))?;
        self.log(due.stored);
        context.target.settle();
        Ok(())
    }

    fn deliver_real<T: Target>(
        &mut self,
        arrival: &Arrival,
        stored: Option<Exchange>,
        moment: Moment,
        context: &mut Context<T>,
    ) -> Result<(), Failure> {
        let scenario = &mut context.scenario;
        if let Some(stored) = &stored {
            learn_as_stored(arrival, stored, &mut scenario.secrets);
        }
        let mut real = exchange_of_arrival(arrival, moment, &self.outside, scenario)?;
        real.deliver(&self.outside)?;
        if let Some(stored) = stored {
            if self.world == World::Live {
                self.verify_same(&stored, &real.stored, scenario)?;
            }
            self.adopt(&mut real.stored, &stored);
        }
        self.log(real.stored);
        context.target.settle();
        Ok(())
    }
}

/// Whether a real item says what the stored one does.
fn is_as_stored(
    arrival: &Arrival,
    stored: &Exchange,
    outside: &Outside,
    scenario: &mut Scenario,
) -> bool {
    // An item that is passed over must not use up the names of secrets.
    let secrets = scenario.secrets.clone();
    learn_as_stored(arrival, stored, &mut scenario.secrets);
    let real = exchange_of_arrival(arrival, stored.moment.clone(), outside, scenario);
    scenario.secrets = secrets;
    real.is_ok_and(|real| differences(stored, &real.stored, outside).is_empty())
}
