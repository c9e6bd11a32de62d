//! One log of answers for a record and its parts, and the share of it that is the record's own.
//!
//! A log is cut into groups, one for each step. A group of the record's own takes the place of the
//! part's for that step, whole. A call or a stream may be opened in one file and answered in another.

use std::io::Cursor;
use std::mem;
use std::path::Path;
use std::sync::Arc;

use dacapo_format::Id;
use dacapo_format::answers::{Answers, AnswersError, Exchange, Label, Moment, Verb};
use foldhash::{HashMap, HashSet};

use super::error::PartError;
use super::expanded::{Expanded, Inclusion};
use crate::answers;
use crate::files::NewBaselines;

/// The reading that is stored for the start, whichever step makes it.
const DATE: &str = "date";
/// The reading that says of a part's step that it asks nothing here.
const NOTHING: &str = "nothing";

/// What the exchanges of a group belong to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Slot {
    Date,
    Start,
    /// This step, and the timers since the last step that has any exchanges.
    Step(Id),
    /// The timers at the end of a part, whose last step this is.
    After(Id),
    /// The timers at the end of the log.
    End,
}

type Groups = Vec<(Slot, Vec<Exchange>)>;

impl Expanded {
    /// The answers of the whole. Each exchange that is a part's knows its file.
    pub fn answers(&self, own: Answers) -> Result<Answers, PartError> {
        let mut whole = self.join_answers(own, &NewBaselines::default())?;
        let mut open = Open::default();
        let mut kept = Vec::new();
        for exchange in whole.exchanges {
            if open.follow(&exchange) {
                kept.push(exchange);
            } else if exchange.file.is_none() {
                let cause = "no part leaves open what this is for".to_owned();
                let line = exchange.line;
                let error = AnswersError::Damaged { line, cause };
                return Err(PartError::Answers(answers::path_of(self.record()), error));
            }
            // A part's reply to nothing is left out, and its step then says that nothing is open.
        }
        whole.exchanges = kept;
        Ok(whole)
    }

    /// The reverse: what of the answers of the whole its own file must hold.
    pub fn own_answers_of(&self, whole: Answers) -> Result<Answers, PartError> {
        self.own_answers(whole, &NewBaselines::default())
    }

    /// `pending` has the files of parts that are about to replace those on disk.
    pub(super) fn join_answers(
        &self,
        own: Answers,
        pending: &NewBaselines,
    ) -> Result<Answers, PartError> {
        let mut groups = grouped(own.exchanges);
        let overridden: HashSet<Slot> = groups.iter().map(|(slot, _)| slot.clone()).collect();
        let inherited = self.inherited_groups(pending)?.into_iter();
        groups.extend(inherited.filter(|(slot, _)| !overridden.contains(slot)));

        let mut exchanges = self.in_order(groups);
        exchanges.retain(|it| !is_reading(it, NOTHING));
        Ok(Answers {
            exchanges,
            closing_comments: own.closing_comments,
        })
    }

    /// The groups of `whole` that the parts do not have, as a file that can be read by itself.
    pub(super) fn own_answers(
        &self,
        whole: Answers,
        pending: &NewBaselines,
    ) -> Result<Answers, PartError> {
        let positions = self.positions();
        let mut groups = grouped(whole.exchanges);
        for (slot, inherited) in self.inherited_groups(pending)? {
            let found = groups.iter().position(|(other, _)| *other == slot);
            match (found, &slot) {
                (Some(index), _) if groups[index].1 == inherited => drop(groups.remove(index)),
                // A date that is never read harms nothing.
                (Some(_), _) | (None, Slot::Date | Slot::End) => {}
                (None, Slot::Start) => groups.push((slot, vec![nothing(Moment::Start)])),
                (None, Slot::Step(id)) => {
                    let marker = nothing(Moment::Step(id.clone()));
                    groups.push((slot, vec![marker]));
                }
                (None, Slot::After(_)) => remove_timers(&mut groups, &slot, &inherited, &positions),
            }
        }

        let mut open = Open::default();
        let mut exchanges = Vec::new();
        for exchange in self.in_order(groups) {
            if !open.follow(&exchange)
                && let Some(verb) = exchange.verb.opener()
            {
                let opener = Exchange::new(Moment::Elsewhere, verb, exchange.label.clone(), "null");
                open.follow(&opener);
                open.follow(&exchange);
                exchanges.push(opener);
            }
            exchanges.push(exchange);
        }
        Ok(Answers {
            exchanges,
            closing_comments: whole.closing_comments,
        })
    }

    fn inherited_groups(&self, pending: &NewBaselines) -> Result<Groups, PartError> {
        let mut inherited = Groups::new();
        for inclusion in self.inclusions() {
            let part = &inclusion.part;
            let of_part = part.join_answers(part.stored_answers(pending)?, pending)?;
            for (slot, mut exchanges) in grouped(of_part.exchanges) {
                let slot = match slot {
                    // There is one date, which the first part that has any gives.
                    Slot::Date if inherited.iter().any(|(it, _)| *it == Slot::Date) => continue,
                    Slot::Start if !inclusion.is_leading() => continue,
                    Slot::Date | Slot::Start => slot,
                    Slot::Step(id) => Slot::Step(id.within(&inclusion.label)),
                    Slot::After(_) | Slot::End => {
                        Slot::After(self.steps()[inclusion.range.end - 1].id.clone())
                    }
                };
                move_to(&mut exchanges, &slot);
                inherited.push((slot, exchanges));
            }
        }
        Ok(inherited)
    }

    /// What its own file holds. With no file, that is nothing.
    pub(super) fn stored_answers(&self, pending: &NewBaselines) -> Result<Answers, PartError> {
        let path = answers::path_of(self.record());
        let stored = match pending.bytes(&path) {
            Some(bytes) => Answers::read(Cursor::new(bytes.to_vec())),
            None => answers::read_optional(&path).map(Option::unwrap_or_default),
        };
        let mut stored = stored.map_err(|error| PartError::Answers(path.clone(), error))?;
        let file: Arc<Path> = path.into();
        for exchange in &mut stored.exchanges {
            exchange.file = Some(file.clone());
        }
        Ok(stored)
    }

    fn in_order(&self, mut groups: Groups) -> Vec<Exchange> {
        let positions = self.positions();
        groups.sort_by_cached_key(|(slot, _)| rank(slot, &positions));
        groups.into_iter().flat_map(|(_, group)| group).collect()
    }
}

impl Inclusion {
    /// What the part has asked and been told in a whole, under the part's own IDs.
    pub(super) fn answers_in(
        &self,
        whole: &Answers,
        pending: &NewBaselines,
    ) -> Result<Answers, PartError> {
        let stored = self.part.stored_answers(pending)?;
        let mut stored = self.part.join_answers(stored, pending)?;
        // Only where the part comes first does the whole know how the part's application starts.
        let start = if self.is_leading() { whole } else { &stored };
        let start = start
            .exchanges
            .iter()
            .filter(|it| it.moment == Moment::Start);
        let mut exchanges: Vec<Exchange> = start.cloned().collect();

        let inner_ids = self.inner_ids();
        for (slot, mut group) in grouped(whole.exchanges.clone()) {
            if let Slot::Step(id) = slot
                && let Some(inner) = inner_ids.get(&id)
            {
                move_to(&mut group, &Slot::Step((*inner).clone()));
                exchanges.append(&mut group);
            }
        }
        stored.exchanges = exchanges;
        Ok(stored)
    }
}

/// The streams so far, and the calls that have no answer yet.
#[derive(Default)]
struct Open(HashSet<(Verb, Label)>);

impl Open {
    /// Takes the next exchange. `false` if it is a reply to nothing.
    fn follow(&mut self, exchange: &Exchange) -> bool {
        let label = exchange.label.clone();
        match exchange.verb {
            Verb::Answer => self.0.remove(&(Verb::Call, label)),
            Verb::Item => self.0.contains(&(Verb::Stream, label)),
            verb => {
                self.0.insert((verb, label));
                true
            }
        }
    }
}

fn grouped(exchanges: Vec<Exchange>) -> Groups {
    let mut groups = Groups::new();
    let mut timers = Vec::new();
    for exchange in exchanges {
        let (slot, mut group) = match &exchange.moment {
            Moment::Elsewhere => continue,
            Moment::Timer => {
                timers.push(exchange);
                continue;
            }
            Moment::Start if is_reading(&exchange, DATE) => (Slot::Date, Vec::new()),
            Moment::Start => (Slot::Start, Vec::new()),
            Moment::Step(id) => (Slot::Step(id.clone()), mem::take(&mut timers)),
        };
        group.push(exchange);
        // The date may have been read in the midst of another group.
        let mut latest = groups.iter_mut().rev().take(2);
        match latest.find(|(other, _)| *other == slot) {
            Some((_, earlier)) => earlier.append(&mut group),
            None => groups.push((slot, group)),
        }
    }
    if !timers.is_empty() {
        groups.push((Slot::End, timers));
    }
    groups
}

/// What groups are sorted by. Those of a step that the record lacks come after all its steps.
fn rank(slot: &Slot, positions: &HashMap<&Id, usize>) -> (usize, u8) {
    let position = |id| positions.get(id).copied().unwrap_or(usize::MAX);
    match slot {
        Slot::Date => (0, 0),
        Slot::Start => (0, 1),
        Slot::Step(id) => (position(id), 2),
        Slot::After(id) => (position(id), 3),
        Slot::End => (usize::MAX, 4),
    }
}

fn move_to(exchanges: &mut [Exchange], slot: &Slot) {
    for exchange in exchanges {
        if let (Moment::Step(id), Slot::Step(new)) = (&mut exchange.moment, slot) {
            *id = new.clone();
        }
    }
}

/// Takes the timers at the end of a part out of the later groups, which they have joined.
fn remove_timers(
    groups: &mut Groups,
    end: &Slot,
    timers: &[Exchange],
    positions: &HashMap<&Id, usize>,
) {
    for timer in timers {
        for (slot, group) in groups.iter_mut() {
            if rank(slot, positions) > rank(end, positions)
                && let Some(index) = group.iter().position(|it| it == timer)
            {
                group.remove(index);
                break;
            }
        }
    }
}

fn is_reading(exchange: &Exchange, name: &str) -> bool {
    exchange.verb == Verb::Read && &*exchange.label.name == name
}

fn nothing(moment: Moment) -> Exchange {
    let label = Label {
        name: NOTHING.into(),
        number: 1,
    };
    Exchange::new(moment, Verb::Read, label, "null")
}
