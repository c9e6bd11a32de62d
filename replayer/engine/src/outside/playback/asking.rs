//! Comparing each call, stream and reading with the stored one, as the application makes it.

use std::mem;

use dacapo_format::Id;
use dacapo_format::answers::{Exchange, Label, Moment, Verb};
use dacapo_outside::{DATE, Outside, Request, Ticket};
use dacapo_protocol::{Failure, Reasked};
use dacapo_recorder::{differences, exchange_of, secret_name_within};
use dacapo_store::Scenario;
use dacapo_target::Target;

use super::{Awaited, Opened, Playback, World};
use crate::context::Context;
use crate::hand_written::MOST_MESSAGES;
use crate::outside::failures;
use crate::outside::items::Items;
use crate::outside::stored::Expected;
use crate::record::Record;

/// Under `--live --update`, a step may make so many new calls whose answers come at once. Polling
/// would never end.
const MOST_NEW_CALLS: usize = 100;

impl Playback {
    /// Deals with what the application has asked while it was built.
    pub(crate) fn start<T: Target>(
        &mut self,
        context: &mut Context<T>,
        record: &Record,
    ) -> Result<(), Failure> {
        if self.stored.has_items {
            let path = &self.stored.path;
            self.items =
                Items::open(&self.stored).map_err(|error| failures::damaged(path, &error))?;
        }
        self.review(&Moment::Start, context, record)?;
        // If the first line took these messages, no line could be added above it.
        if record.starts_hand_written() {
            for _ in 0..MOST_MESSAGES {
                if !context.target.catch_up() {
                    break;
                }
                self.review(&Moment::Start, context, record)?;
            }
        }
        self.verify_all_came(&Moment::Start)
    }

    /// The same, for the timers that have just fired.
    #[inline]
    pub(crate) fn end_timers<T: Target>(
        &mut self,
        context: &mut Context<T>,
        record: &Record,
    ) -> Result<(), Failure> {
        if !self.outside.has_requests() {
            return Ok(());
        }
        self.review(&Moment::Timer, context, record)
    }

    /// The same, for the present step.
    #[inline]
    pub(crate) fn end_step<T: Target>(
        &mut self,
        context: &mut Context<T>,
        record: &Record,
    ) -> Result<(), Failure> {
        if !self.outside.has_requests() && self.stored.expected.is_empty() {
            return Ok(());
        }
        let moment = Moment::Step(record.current().id.clone());
        self.review(&moment, context, record)?;
        self.verify_all_came(&moment)
    }

    /// Deals with what the present step has asked so far. It may ask more.
    pub(crate) fn answer_step<T: Target>(
        &mut self,
        context: &mut Context<T>,
        record: &Record,
    ) -> Result<(), Failure> {
        self.review(&Moment::Step(record.current().id.clone()), context, record)
    }

    /// Takes each request, and each that follows from an answer that comes at once.
    fn review<T: Target>(
        &mut self,
        moment: &Moment,
        context: &mut Context<T>,
        record: &Record,
    ) -> Result<(), Failure> {
        let mut new_calls = 0;
        loop {
            for request in self.outside.take_requests() {
                self.take_request(request, moment, context, record)?;
            }
            let Some(call) = self.at_once.pop_front() else {
                return Ok(());
            };
            new_calls += usize::from(call.answer.is_none());
            if new_calls > MOST_NEW_CALLS {
                return Err(failures::endless(&call.label.name, MOST_NEW_CALLS));
            }
            if self.outside.is_open(call.ticket) && !context.target.has_ended() {
                self.answer(call, moment.clone(), context)?;
            }
        }
    }

    fn take_request<T: Target>(
        &mut self,
        mut request: Request,
        moment: &Moment,
        context: &mut Context<T>,
        record: &Record,
    ) -> Result<(), Failure> {
        let mut asked = exchange_of(&request, moment, &self.outside, &mut context.scenario)?;
        let expected = self.claim(&asked, request.is_local, &context.scenario)?;
        let label = asked.label.clone();
        if let Some(expected) = &expected {
            self.adopt(&mut asked, &expected.asked);
        }
        let verb = asked.verb;
        let ticket = request.ticket;
        let answer = expected.as_ref().and_then(|it| it.answer.as_ref());
        if self.is_real(answer) && verb != Verb::Read && !request.is_local {
            self.send(&mut request, &asked, context)?;
        }
        self.log(asked);

        if verb == Verb::Stream {
            let stored_label = expected.map_or(label.clone(), |it| it.asked.label);
            let opened = Opened {
                ticket,
                label,
                request,
                overruled: 0,
            };
            self.streams.insert(stored_label, opened);
        } else if verb == Verb::Call {
            self.await_answer(ticket, label, expected, context.outcome.started, record);
        }
        Ok(())
    }

    /// Starts the real work, unless that would send the name of a secret in its place.
    fn send<T>(
        &mut self,
        request: &mut Request,
        asked: &Exchange,
        context: &mut Context<T>,
    ) -> Result<(), Failure> {
        let unknown = context.scenario.secrets.unknown();
        if let Some(variable) = secret_name_within(request, &unknown) {
            return Err(failures::holds_secret_name(asked, variable));
        }
        if let Some(variable) = unknown.first() {
            let warning = format!(
                "a stored value has given the application ${{{variable}}} in place of a secret; \
                 work that takes it from elsewhere than its question sends that name"
            );
            if !context.outcome.warnings.contains(&warning) {
                context.outcome.warnings.push(warning);
            }
        }
        mem::take(&mut request.work).start();
        self.sent += 1;
        Ok(())
    }

    /// What is stored for a request. It is `None`, or different, only if the file is made anew.
    fn claim(
        &mut self,
        asked: &Exchange,
        is_local: bool,
        scenario: &Scenario,
    ) -> Result<Option<Expected>, Failure> {
        let outside = &self.outside;
        let expected = if asked.verb == Verb::Read && &*asked.label.name == DATE {
            let date = self.stored.date.take();
            date.map(|asked| Expected {
                asked,
                answer: None,
            })
        } else {
            // Copies to the clipboard are made one after another, so the first stored is the one.
            let is_same =
                |stored: &Exchange| is_local || differences(stored, asked, outside).is_empty();
            self.stored.claim(asked, is_same)
        };
        match &expected {
            _ if self.world == World::Refreshed => {}
            None => {
                let next = self.stored.next_namesake(asked);
                if let Some(Moment::Step(step)) = next.map(|it| &it.moment) {
                    self.anticipated = Some(step.clone());
                }
                self.lacks_question = next.is_none();
                return Err(failures::not_stored(asked, next, &self.stored.path));
            }
            // Its value is the stored one.
            Some(_) if asked.verb == Verb::Read => {}
            Some(expected) => match &mut self.reasked {
                Some(reasked) => reasked.extend(as_reasked(&expected.asked, asked, &self.outside)),
                None => self.verify_same(&expected.asked, asked, scenario)?,
            },
        }
        Ok(expected)
    }

    /// `position` is the number of the present step.
    fn await_answer(
        &mut self,
        ticket: Ticket,
        label: Label,
        expected: Option<Expected>,
        position: u64,
        record: &Record,
    ) {
        let mut call = Awaited {
            ticket,
            label,
            answer: None,
        };
        let Some(expected) = expected else {
            if self.has_free_step(&call.label.name, position, record) {
                self.unplaced.push(call);
            } else {
                self.at_once.push_back(call);
            }
            return;
        };
        let arrival = expected.arrival().cloned();
        call.answer = expected.answer;
        if let Some(step) = arrival {
            self.awaited.insert(step, call);
        } else if call.answer.is_some() {
            self.at_once.push_back(call);
        }
    }

    /// Whether a later step completes a job or a call of this name, and no other call needs it.
    fn has_free_step(&self, name: &str, position: u64, record: &Record) -> bool {
        let is_needed = |step: &Id| {
            self.awaited.contains_key(step)
                || self.stored.unclaimed().any(|it| it.arrival() == Some(step))
        };
        let steps = record.completions_after(position, name);
        let waiting = self.unplaced.iter().filter(|it| *it.label.name == *name);
        let mut free = steps.filter(|step| !is_needed(step));
        free.nth(waiting.count()).is_some()
    }

    pub(super) fn verify_all_came(&mut self, moment: &Moment) -> Result<(), Failure> {
        for expected in self.stored.expected.remove(moment).into_iter().flatten() {
            if self.world != World::Refreshed {
                return Err(failures::never_came(&expected.asked, &self.stored.path));
            }
            self.drop_stored(expected.asked);
            expected
                .answer
                .into_iter()
                .for_each(|it| self.drop_stored(it));
        }
        Ok(())
    }
}

/// `None` if the two say the same.
fn as_reasked(stored: &Exchange, asked: &Exchange, outside: &Outside) -> Option<Reasked> {
    let places = differences(stored, asked, outside).into_iter();
    let places: Vec<_> = places.map(|it| (it.place, it.expected, it.found)).collect();
    (!places.is_empty()).then(|| Reasked {
        line: stored.line,
        name: asked.label.name.to_string(),
        moment: asked.moment.to_string(),
        asked: asked.value.to_string(),
        differences: places,
    })
}
