//! The outside world in an exploration: the suite's stored answers, and never the real one.

use std::collections::{BTreeSet, VecDeque};
use std::io;
use std::path::Path;
use std::sync::Arc;

use dacapo_format::answers::{Moment, Verb};
use dacapo_outside::{Outside, Source};
use dacapo_protocol::{Failure, codes};
use dacapo_recorder::{Due, StandIn, Unfinished, exchange_of};
use dacapo_store::parts::{Library, included_by};
use dacapo_store::{Journal, Scenario, answers, record_in};
use dacapo_target::Dice;

use super::failures;
use super::stored::StoredAnswers;

/// The chance that an answer which is ready comes before the next move. It is not 1, so that some
/// moves are made while a call is open.
const ANSWER_CHANCE: f64 = 0.8;
const ITEM_CHANCE: f64 = 0.15;

/// The door to build an application behind that is to be explored.
pub fn outside_for_exploring(scenario: &mut Scenario) -> Result<Outside, Failure> {
    let record = record_in(scenario.folder());
    let own = answers::path_for(&record, scenario.row());
    let mut stored = if included_by(&record).is_empty() {
        StoredAnswers::open(&own)?
    } else {
        let whole = Library::around(scenario.folder()).read(&record);
        let whole = whole.map_err(failures::unusable_part)?;
        StoredAnswers::with_parts(&whole, Some(&own))?
    };
    Ok(stored.outside(Source::MadeUp, scenario))
}

/// Journals what the application asks, and keeps ready what the scenario has stored for that.
pub(crate) struct ExploredOutside {
    pub(crate) outside: Outside,
    stand_in: StandIn,
    answers: VecDeque<Due>,
    items: VecDeque<Due>,
    /// The calls that have had a question with no stored answer.
    unanswered: BTreeSet<Arc<str>>,
}

impl ExploredOutside {
    /// The answers are those of the record `learned`, or else the scenario's own.
    pub(crate) fn new(
        outside: Outside,
        scenario: &Scenario,
        learned: Option<&Path>,
    ) -> Result<Self, Failure> {
        let path = answers::path_of(learned.unwrap_or(&record_in(scenario.folder())));
        Ok(Self {
            outside,
            stand_in: StandIn::read(&path).map_err(|error| failures::damaged(&path, &error))?,
            answers: VecDeque::new(),
            items: VecDeque::new(),
            unanswered: BTreeSet::new(),
        })
    }

    /// Goes on with the calls and streams that a replay has left open.
    pub(crate) fn take_over(
        &mut self,
        unfinished: Unfinished,
        scenario: &mut Scenario,
    ) -> Result<(), Failure> {
        // The replay has made ready for a person, who would get real chance.
        self.outside.set_source(Source::MadeUp);
        self.answers = unfinished.due;
        let mut streams = unfinished.streams;
        streams.sort_by_key(|stream| stream.ticket);
        for stream in streams {
            let asked = exchange_of(&stream, &Moment::Start, &self.outside, scenario)?;
            for item in self.stand_in.replies(&asked, &self.outside) {
                let item = Due::new(stream.ticket, item, scenario);
                self.items.push_back(item);
            }
        }
        Ok(())
    }

    /// The next answer or item, as `verb` says, that is ready.
    pub(crate) fn next(&mut self, verb: Verb) -> Option<Due> {
        let ready = match verb {
            Verb::Item => &mut self.items,
            _ => &mut self.answers,
        };
        ready.retain(|due| self.outside.is_open(due.ticket));
        ready.pop_front()
    }

    /// Takes what the application has asked at this moment.
    pub(crate) fn review(
        &mut self,
        moment: &Moment,
        scenario: &mut Scenario,
        journal: &mut Journal,
    ) -> Result<(), Failure> {
        for request in self.outside.take_requests() {
            let asked = exchange_of(&request, moment, &self.outside, scenario)?;
            journal.write_exchange(&asked).map_err(unwritable)?;
            if !self.outside.is_open(request.ticket) {
                continue;
            }
            let replies = self.stand_in.replies(&asked, &self.outside);
            if replies.is_empty() && asked.verb == Verb::Call {
                self.unanswered.insert(request.name);
            }
            let is_call = asked.verb == Verb::Call;
            let ready = if is_call {
                &mut self.answers
            } else {
                &mut self.items
            };
            for reply in replies {
                ready.push_back(Due::new(request.ticket, reply, scenario));
            }
        }
        Ok(())
    }

    /// What arrives in this turn, if anything does. No dice are thrown while nothing is ready.
    pub(crate) fn draw(&mut self, dice: &mut Dice) -> Option<Due> {
        for (ready, chance) in [
            (&mut self.answers, ANSWER_CHANCE),
            (&mut self.items, ITEM_CHANCE),
        ] {
            ready.retain(|due| self.outside.is_open(due.ticket));
            if !ready.is_empty() && dice.rng.f64() < chance {
                return ready.pop_front();
            }
        }
        None
    }

    /// Whether the application waits for an answer that will come.
    pub(crate) fn has_answer(&self) -> bool {
        !self.answers.is_empty()
    }

    pub(crate) fn remark(&self) -> Option<String> {
        if self.unanswered.is_empty() {
            return None;
        }
        let names: Vec<String> = self.unanswered.iter().map(|it| format!("{it:?}")).collect();
        Some(format!(
            "some questions of {} have no stored answer, and were neither sent nor answered",
            names.join(", ")
        ))
    }
}

fn unwritable(error: io::Error) -> Failure {
    Failure::new(codes::RECORD, format!("cannot explore: {error}"), "")
}
