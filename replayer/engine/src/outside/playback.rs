//! Playing the outside world's part in one replay.

use std::collections::VecDeque;
use std::mem;

use dacapo_format::answers::{Answers, Exchange, Label, Moment, Verb};
use dacapo_format::{Id, Interaction};
use dacapo_outside::{Arrival, DATE, Outside, Request as Asking, Source, Ticket, Work};
use dacapo_protocol::{Failure, Outcome, Request};
use dacapo_recorder::{
    Due, StandIn, Unfinished, differences, exchange_of, exchange_of_arrival, mask_late,
};
use dacapo_store::Scenario;
use dacapo_target::{Input, Target};
use foldhash::HashMap;

use super::items::Items;
use super::stored::{Expected, StoredAnswers};
use super::{failures, real_world};
use crate::context::Context;
use crate::record::Record;

/// Under `--live --update`, a step may make so many new calls whose answers come at once. Polling
/// would never end.
const MOST_NEW_CALLS: usize = 100;

/// Who answers, and what a difference means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum World {
    /// The file. No real work is started.
    Stored,
    /// The real world, which must agree with the file.
    Live,
    /// The real world, of which a new file is made.
    Refreshed,
}

/// A call that waits for its answer.
struct Awaited {
    ticket: Ticket,
    /// Its label in this run, which need not be the stored one.
    label: Label,
    /// `None` for a new call.
    answer: Option<Exchange>,
}

/// A stream that the application has opened.
struct Opened {
    ticket: Ticket,
    label: Label,
    /// Unless it is live, it waits for a capture that may go on from this replay.
    work: Work,
}

/// Compares what the application asks, and delivers what it is told.
pub(crate) struct Playback {
    outside: Outside,
    world: World,
    stored: StoredAnswers,
    items: Items,
    /// By the step at which each is answered.
    awaited: HashMap<Id, Awaited>,
    /// Those that are answered as soon as the step's handlers have run.
    at_once: VecDeque<Awaited>,
    /// New calls, each of which may take the place of a job or of a call that is gone.
    unplaced: Vec<Awaited>,
    /// By their stored labels.
    streams: HashMap<Label, Opened>,
    /// All that has passed, if that is to be written or gone on from.
    log: Option<Vec<Exchange>>,
    /// How many calls and streams have reached the real world.
    sent: u64,
}

impl Playback {
    pub(crate) fn new(target: &impl Target, stored: StoredAnswers, request: &Request) -> Self {
        let world = match (request.live, request.update) {
            (false, _) => World::Stored,
            (true, false) => World::Live,
            (true, true) => World::Refreshed,
        };
        let is_logged = world == World::Refreshed || request.stop.is_some();
        Self {
            // A target with no door asks nothing, so what is stored for it never comes.
            outside: target.outside().cloned().unwrap_or_default(),
            world,
            stored,
            items: Items::default(),
            awaited: HashMap::default(),
            at_once: VecDeque::new(),
            unplaced: Vec::new(),
            streams: HashMap::default(),
            log: is_logged.then(Vec::new),
            sent: 0,
        }
    }

    /// Deals with what the application has asked while it was built.
    pub(crate) fn start<T: Target>(
        &mut self,
        context: &mut Context<T>,
        record: &Record,
    ) -> Result<(), Failure> {
        if self.stored.has_items {
            let path = &self.stored.path;
            self.items = Items::open(path).map_err(|error| failures::damaged(path, &error))?;
        }
        self.review(&Moment::Start, context, record)?;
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
        request: Asking,
        moment: &Moment,
        context: &mut Context<T>,
        record: &Record,
    ) -> Result<(), Failure> {
        let mut asked = exchange_of(&request, moment, &self.outside, &mut context.scenario)?;
        let expected = self.claim(&asked, &context.scenario)?;
        let label = asked.label.clone();
        if let Some(expected) = &expected {
            self.adopt(&mut asked, &expected.asked);
        }
        let verb = asked.verb;
        self.log(asked);

        let ticket = request.ticket;
        let answer = expected.as_ref().and_then(|it| it.answer.as_ref());
        let mut work = request.work;
        if self.is_real(answer) && verb != Verb::Read && !request.is_local {
            mem::take(&mut work).start();
            self.sent += 1;
        }
        if verb == Verb::Stream {
            let stored_label = expected.map_or(label.clone(), |it| it.asked.label);
            let opened = Opened {
                ticket,
                label,
                work,
            };
            self.streams.insert(stored_label, opened);
        } else if verb == Verb::Call {
            self.await_answer(ticket, label, expected, context.outcome.started, record);
        }
        Ok(())
    }

    /// What is stored for a request. It is `None`, or different, only if the file is made anew.
    fn claim(
        &mut self,
        asked: &Exchange,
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
            let is_same = |stored: &Exchange| differences(stored, asked, outside).is_empty();
            self.stored.claim(asked, is_same)
        };
        match &expected {
            _ if self.world == World::Refreshed => {}
            None => return Err(failures::not_stored(asked, &self.stored)),
            // Its value is the stored one.
            Some(_) if asked.verb == Verb::Read => {}
            Some(expected) => self.verify_same(&expected.asked, asked, scenario)?,
        }
        Ok(expected)
    }

    fn verify_same(
        &self,
        stored: &Exchange,
        found: &Exchange,
        scenario: &Scenario,
    ) -> Result<(), Failure> {
        let differences = differences(stored, found, &self.outside);
        if differences.is_empty() {
            return Ok(());
        }
        let path = &self.stored.path;
        Err(failures::different(
            stored,
            found,
            &differences,
            path,
            scenario,
        ))
    }

    /// Gives a new exchange the comments of the stored one and, if they say the same, its text.
    fn adopt(&self, new: &mut Exchange, stored: &Exchange) {
        if self.log.is_none() {
            return;
        }
        new.comments.clone_from(&stored.comments);
        if differences(stored, new, &self.outside).is_empty() {
            new.value = stored.value.clone();
        }
    }

    fn log(&mut self, exchange: Exchange) {
        if let Some(log) = &mut self.log {
            log.push(exchange);
        }
    }

    /// Whether the real world answers in the place of this stored value.
    fn is_real(&self, stored: Option<&Exchange>) -> bool {
        self.world != World::Stored && !stored.is_some_and(|it| it.is_kept)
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

    /// Whether a later step completes a job or a call of this name, and no stored call needs it.
    fn has_free_step(&self, name: &str, position: u64, record: &Record) -> bool {
        let is_needed = |step: &Id| {
            self.awaited.contains_key(step)
                || self.stored.unclaimed().any(|it| it.arrival() == Some(step))
        };
        let mut steps = record.completions_after(position, name);
        steps.any(|step| !is_needed(step))
    }

    fn verify_all_came(&mut self, moment: &Moment) -> Result<(), Failure> {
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

    /// What a person has written about an exchange outlasts it.
    fn drop_stored(&mut self, exchange: Exchange) {
        self.stored.closing_comments.extend(exchange.comments);
    }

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
        let (verb, name) = entry.arrival().unwrap_or((Verb::Answer, &job));
        let path = &self.stored.path;
        let moment = Moment::Step(entry.id.clone());
        if verb == Verb::Answer {
            let call = self.awaited.remove(&entry.id);
            let is_meant =
                |call: &Awaited| *call.label.name == *name && self.outside.is_open(call.ticket);
            let call = call.filter(is_meant).or_else(|| {
                let position = self.unplaced.iter().position(is_meant)?;
                Some(self.unplaced.remove(position))
            });
            let call = call.ok_or_else(|| failures::unawaited(&entry.id, verb, name, path))?;
            return self.answer(call, moment, context);
        }

        let item = self.items.take(&entry.id);
        let item = item.map_err(|error| failures::damaged(path, &error))?;
        let stream = item.as_ref().and_then(|item| self.streams.get(&item.label));
        let stream = stream.filter(|it| *it.label.name == *name && self.outside.is_open(it.ticket));
        let (Some(mut item), Some(stream)) = (item, stream) else {
            return Err(failures::unawaited(&entry.id, verb, name, path));
        };
        item.label = stream.label.clone();
        if !self.is_real(Some(&item)) {
            return self.deliver_stored(stream.ticket, item, context);
        }
        let arrival = real_world::item(&self.outside, stream.ticket, context.target.now());
        let arrival = arrival.map_err(|waited| failures::no_item(&item, waited, path))?;
        self.deliver_real(&arrival, Some(item), moment, context)
    }

    fn answer<T: Target>(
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

    /// At the record's end, an error if anything that is stored has not been used.
    pub(crate) fn verify_all_used(&mut self) -> Result<(), Failure> {
        // A timer's calls are left, and those of steps that the record lacks.
        while let Some(first) = self.stored.unclaimed().min_by_key(|it| it.asked.line) {
            let moment = first.asked.moment.clone();
            self.verify_all_came(&moment)?;
        }
        let awaited = mem::take(&mut self.awaited).into_values();
        let mut unused: Vec<Exchange> = awaited.filter_map(|call| call.answer).collect();
        unused.sort_by_key(|answer| answer.line);
        let mut unused = unused.into_iter();
        loop {
            let path = &self.stored.path;
            let next = match unused.next() {
                None => self.items.take_leftover(),
                answer => Ok(answer),
            };
            match next.map_err(|error| failures::damaged(path, &error))? {
                None => return Ok(()),
                Some(stored) if self.world == World::Refreshed => self.drop_stored(stored),
                Some(stored) => return Err(failures::never_arrived(&stored, path)),
            }
        }
    }

    /// Once a replay under `--live --update` has passed, offers its new file.
    pub(crate) fn offer<T>(&mut self, context: &mut Context<T>) {
        if self.world != World::Refreshed {
            return;
        }
        let mut exchanges = self.log.take().unwrap_or_default();
        if let Some(unread) = self.stored.date.take() {
            exchanges.insert(0, unread);
        }
        if exchanges.is_empty() && !self.stored.exists {
            return;
        }
        let mut answers = Answers {
            exchanges,
            closing_comments: mem::take(&mut self.stored.closing_comments),
        };
        context.late_secrets = Some(mask_late(&mut answers, &context.scenario.secrets));
        let path = self.stored.path.clone();
        context.new_baselines.add_answers(path, &answers);
    }

    /// Says how much of the real world a live replay has seen.
    pub(crate) fn conclude(&self, outcome: &mut Outcome) {
        if self.world != World::Stored {
            outcome.sent_live = Some(self.sent);
        }
    }

    /// What a person or a capture goes on from: all that has passed, and what is still open.
    pub(crate) fn hand_over(mut self, scenario: &mut Scenario) -> (Answers, Unfinished) {
        self.outside.set_source(Source::Real);
        self.outside.withdraw_all_but(DATE);

        let mut calls: Vec<Awaited> = mem::take(&mut self.awaited).into_values().collect();
        calls.sort_by_key(|call| call.ticket);
        let mut unfinished = Unfinished::default();
        for call in calls {
            if let Some(mut answer) = call.answer.filter(|it| !self.is_real(Some(it))) {
                answer.label = call.label;
                unfinished
                    .due
                    .push_back(Due::new(call.ticket, answer, scenario));
            }
        }
        let streams = self.streams.into_values();
        let open = streams.filter(|stream| self.outside.is_open(stream.ticket));
        unfinished.streams = open.map(|stream| stream.work).collect();
        if self.world == World::Stored {
            // The file was sound a moment ago. If it no longer is, nothing is answered.
            unfinished.stand_in = Some(StandIn::read(&self.stored.path).unwrap_or_default());
        }
        let answers = Answers {
            exchanges: self.log.unwrap_or_default(),
            closing_comments: self.stored.closing_comments,
        };
        (answers, unfinished)
    }
}
