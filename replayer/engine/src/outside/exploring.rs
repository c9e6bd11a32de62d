//! The outside world in an exploration: the scenario's stored answers, and never the real one.

use std::collections::{BTreeSet, VecDeque};
use std::io;
use std::sync::Arc;

use dacapo_format::answers::{Moment, Verb};
use dacapo_outside::{Outside, Source};
use dacapo_protocol::{Failure, codes};
use dacapo_recorder::{Due, StandIn, exchange_of};
use dacapo_store::{Journal, RECORD_FILE, Scenario, answers};
use dacapo_target::Dice;

use super::failures;
use super::stored::StoredAnswers;

/// The chance that an answer which is ready comes before the next move. It is not 1, so that some
/// moves are made while a call is open.
const ANSWER_CHANCE: f64 = 0.8;
const ITEM_CHANCE: f64 = 0.15;

/// The door to build an application behind that is to be explored.
pub fn outside_for_exploring(scenario: &mut Scenario) -> Result<Outside, Failure> {
    let mut stored = StoredAnswers::open(&scenario.folder().join(RECORD_FILE))?;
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
    pub(crate) fn new(outside: Outside, scenario: &Scenario) -> Result<Self, Failure> {
        let path = answers::path_of(&scenario.folder().join(RECORD_FILE));
        Ok(Self {
            outside,
            stand_in: StandIn::read(&path).map_err(|error| failures::damaged(&path, &error))?,
            answers: VecDeque::new(),
            items: VecDeque::new(),
            unanswered: BTreeSet::new(),
        })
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
