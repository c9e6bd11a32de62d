//! What becomes of the answers when a replay ends, or stops early.

use std::mem;

use dacapo_format::answers::{Answers, Exchange};
use dacapo_outside::{DATE, Source};
use dacapo_protocol::{Failure, Outcome};
use dacapo_recorder::{Due, StandIn, Unfinished, mask_late};
use dacapo_store::{Scenario, answers, record_in};

use super::{Awaited, Playback, World};
use crate::context::Context;
use crate::outside::failures;

impl Playback {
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
        // What one row has been told is no answer for the others.
        let shared = answers::path_of(&record_in(context.scenario.folder()));
        let path = match context.scenario.row() {
            Some(row) => row.own(&shared),
            None => self.stored.path.clone(),
        };
        context.new_baselines.add_answers(path, &answers);
    }

    /// Says which questions have differed, and how much of the real world a live replay has seen.
    pub(crate) fn conclude(&self, outcome: &mut Outcome) {
        outcome.reasked = self.reasked.clone().unwrap_or_default();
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
        unfinished.streams = open.map(|stream| stream.request).collect();
        unfinished.unknown_secrets = scenario.secrets.unknown();
        if self.world == World::Stored {
            // The file was sound a moment ago. If it no longer is, nothing is answered.
            let stand_in = self.stored.again().and_then(StandIn::of);
            unfinished.stand_in = Some(stand_in.unwrap_or_default());
        }
        let answers = Answers {
            exchanges: self.log.unwrap_or_default(),
            closing_comments: self.stored.closing_comments,
        };
        (answers, unfinished)
    }
}
