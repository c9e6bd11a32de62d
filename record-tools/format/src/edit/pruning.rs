//! Keeping a record's answers in step while its steps are dropped.
//!
//! A replay expects each stored call at its step, and a stored answer for each arrival. So a step
//! takes its calls, streams and readings with it. Those take their answers and items, and those
//! take the steps at which they arrive, which may have made calls in their turn.

use std::mem;

use foldhash::{HashMap, HashSet};

use crate::answers::{Answers, Exchange, Moment};
use crate::id::Id;

/// What is meant to become of a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It stays, unless it delivers something that has been dropped.
    Kept,
    /// It goes, with all that it asked.
    Dropped,
    /// It goes, and what it asked is asked at this earlier moment.
    MergedInto(Moment),
}

/// What has been done to one exchange. Each has the heading that the exchange had.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum AnswerChange {
    Dropped(String),
    Moved(String, Moment),
    /// Its name or a text in its value is another.
    Reworded(String),
}

/// The answers of a record, whose steps go through it in order.
///
/// What a timer asked stays, since nothing says which step started the timer.
#[derive(Debug)]
pub struct Pruning {
    /// No exchange leaves its place until the end, so an index names it.
    answers: Answers,
    /// The exchanges of each step that is still to come.
    of_step: HashMap<Id, Vec<usize>>,
    /// The answer of each call, and the items of each stream.
    replies: HashMap<usize, Vec<usize>>,
    dropped: HashSet<usize>,
    /// The new moment of each that is moved, and the index before which it goes.
    moved: HashMap<usize, (Moment, usize)>,
    /// The steps whose answers or items have gone with their calls or streams.
    orphans: HashSet<Id>,
    /// For each moment that has been kept, the index after its last exchange.
    ends: HashMap<Moment, usize>,
    /// That of the latest.
    end: usize,
}

impl Pruning {
    /// Starts before the first step.
    pub fn new(answers: Answers) -> Self {
        let mut of_step: HashMap<Id, Vec<usize>> = HashMap::default();
        let mut replies: HashMap<usize, Vec<usize>> = HashMap::default();
        let mut latest = HashMap::default();
        for (index, exchange) in answers.exchanges.iter().enumerate() {
            if let Moment::Step(id) = &exchange.moment {
                of_step.entry(id.clone()).or_default().push(index);
            }
            let Some(opener) = exchange.verb.opener() else {
                latest.insert((exchange.verb, &exchange.label), index);
                continue;
            };
            if let Some(opener) = latest.get(&(opener, &exchange.label)) {
                replies.entry(*opener).or_default().push(index);
            }
        }
        let exchanges = answers.exchanges.iter();
        let end = exchanges
            .take_while(|it| it.moment == Moment::Start)
            .count();
        Self {
            answers,
            of_step,
            replies,
            dropped: HashSet::default(),
            moved: HashMap::default(),
            orphans: HashSet::default(),
            ends: HashMap::from_iter([(Moment::Start, end)]),
            end,
        }
    }

    /// Takes the next step, and says whether it stays.
    pub fn step(&mut self, id: &Id, fate: Fate) -> bool {
        let own = self.of_step.remove(id).unwrap_or_default();
        if fate == Fate::Kept && !self.orphans.contains(id) {
            self.end = own.last().map_or(self.end, |last| last + 1);
            self.ends.insert(Moment::Step(id.clone()), self.end);
            return true;
        }
        // A moment that is itself gone has no end, and can ask nothing.
        if let Fate::MergedInto(moment) = fate
            && let Some(&place) = self.ends.get(&moment)
        {
            self.move_all(&own, &moment, place);
        } else {
            own.into_iter().for_each(|index| self.drop_exchange(index));
        }
        false
    }

    /// Ends the record here: all that belongs to later steps goes, and the timers among those.
    pub fn drop_rest(&mut self) {
        let later = mem::take(&mut self.of_step).into_values().flatten();
        let Some(first) = later.min() else {
            return;
        };
        for index in first..self.answers.exchanges.len() {
            let moment = &self.answers.exchanges[index].moment;
            let is_moved = self.moved.contains_key(&index);
            if !self.ends.contains_key(moment) && !is_moved {
                self.dropped.insert(index);
            }
        }
    }

    /// The answers as they now are, and what was done to them.
    pub fn finish(self) -> (Answers, Vec<AnswerChange>) {
        let mut changes = Vec::new();
        let mut placed = Vec::new();
        let mut comments = Vec::new();
        for (index, mut exchange) in self.answers.exchanges.into_iter().enumerate() {
            if self.dropped.contains(&index) {
                changes.push(AnswerChange::Dropped(exchange.heading()));
                comments.extend(comments_left_by(exchange));
                continue;
            }
            exchange.comments.splice(..0, comments.drain(..));
            let mut place = (index, 1);
            if let Some((moment, before)) = self.moved.get(&index) {
                changes.push(AnswerChange::Moved(exchange.heading(), moment.clone()));
                exchange.moment = moment.clone();
                // Ahead of the one that is there, and behind those that were moved earlier.
                place = (*before, 0);
            }
            placed.push((place, exchange));
        }
        placed.sort_by_key(|(place, _)| *place);
        comments.extend(self.answers.closing_comments);
        let answers = Answers {
            exchanges: placed.into_iter().map(|(_, exchange)| exchange).collect(),
            closing_comments: comments,
        };
        (answers, changes)
    }

    /// The answer or the item that a step delivers, if that step is still to come.
    pub(super) fn delivered_by(&self, id: &Id) -> Option<&Exchange> {
        // A step's own calls, and their answers, come after what has made it run.
        let first = &self.answers.exchanges[*self.of_step.get(id)?.first()?];
        first.verb.opener().map(|_| first)
    }

    fn drop_exchange(&mut self, index: usize) {
        self.dropped.insert(index);
        for reply in self.replies.remove(&index).unwrap_or_default() {
            self.dropped.insert(reply);
            if let Moment::Step(id) = &self.answers.exchanges[reply].moment {
                self.orphans.insert(id.clone());
            }
        }
    }

    fn move_all(&mut self, own: &[usize], moment: &Moment, place: usize) {
        let Some(&first) = own.first() else {
            return;
        };
        for &index in own {
            let exchanges = &self.answers.exchanges;
            let exchange = &exchanges[index];
            let mut overtaken = exchanges.get(place..first).unwrap_or_default().iter();
            // It would take the answer or the items of a namesake that it now comes before.
            if exchange.verb.is_question() && overtaken.any(|other| other.label == exchange.label) {
                self.give_free_number(index);
            }
            self.moved.insert(index, (moment.clone(), place));
        }
    }

    fn give_free_number(&mut self, opener: usize) {
        let exchanges = &mut self.answers.exchanges;
        let name = &exchanges[opener].label.name;
        let namesakes = exchanges.iter().filter(|it| it.label.name == *name);
        let highest = namesakes.map(|it| it.label.number).max();
        let free = highest.unwrap_or_default().saturating_add(1);
        exchanges[opener].label.number = free;
        for reply in self.replies.get(&opener).into_iter().flatten() {
            exchanges[*reply].label.number = free;
        }
    }
}

/// They go to the next exchange, so a line says what they were about.
fn comments_left_by(dropped: Exchange) -> Vec<String> {
    let heading = dropped.heading();
    let mut comments = dropped.comments;
    if !comments.is_empty() {
        comments.push(format!("# (That was about {heading}, which is gone.)"));
    }
    comments
}
