//! A record's answers, verified and arranged for a replay.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use dacapo_format::Id;
use dacapo_format::answers::{AnswersError, Exchange, Label, Moment, Verb};
use dacapo_outside::{DATE, Outside, Source, verify_reading};
use dacapo_protocol::Failure;
use dacapo_recorder::unmasked;
use dacapo_store::parts::Expanded;
use dacapo_store::{Scenario, answers};
use foldhash::HashMap;

use super::failures;

pub(super) type Exchanges = Box<dyn Iterator<Item = Result<Exchange, AnswersError>>>;

/// A call, a stream or a reading that the application should make.
pub(super) struct Expected {
    pub(super) asked: Exchange,
    /// `None` for a call that was never answered, and for the other kinds.
    pub(super) answer: Option<Exchange>,
}

impl Expected {
    /// The later step at which its answer arrives. `None` if that comes at once, or never.
    pub(super) fn arrival(&self) -> Option<&Id> {
        match &self.answer.as_ref()?.moment {
            moment if *moment == self.asked.moment => None,
            Moment::Step(id) => Some(id),
            Moment::Start | Moment::Timer | Moment::Elsewhere => None,
        }
    }
}

/// All of a file but its streams' items, of which there may be millions.
#[derive(Default)]
pub(crate) struct StoredAnswers {
    pub(super) path: PathBuf,
    pub(super) exists: bool,
    /// What has not been asked yet. No list is empty.
    pub(super) expected: HashMap<Moment, VecDeque<Expected>>,
    /// It is there for whichever step reads it.
    pub(super) date: Option<Exchange>,
    pub(super) has_items: bool,
    pub(super) closing_comments: Vec<String>,
    /// The whole log, if it is joined from the files of parts, and so cannot be read again.
    pub(super) joined: Option<Vec<Exchange>>,
    /// Oldest first, until they are provided.
    readings: Vec<Exchange>,
}

impl StoredAnswers {
    /// Reads a whole file, so that no handler runs if it is damaged further on.
    pub(crate) fn open(path: &Path) -> Result<Self, Failure> {
        let mut stored = Self {
            path: path.to_owned(),
            ..Self::default()
        };
        match stored.read() {
            Ok(()) => Ok(stored),
            Err(error) => Err(failures::damaged(&stored.path, &error)),
        }
    }

    /// The same, for a record with parts. `path` is the file of its own, if any is to be used.
    pub(crate) fn with_parts(whole: &Expanded, path: Option<&Path>) -> Result<Self, Failure> {
        let mut stored = Self {
            path: path.map_or_else(|| answers::path_of(whole.record()), Path::to_owned),
            ..Self::default()
        };
        let own = path.map_or(Ok(None), answers::read_optional);
        let own = own.map_err(|error| failures::damaged(&stored.path, &error))?;
        stored.exists = own.is_some();
        let joined = whole.answers(own.unwrap_or_default());
        let joined = joined.map_err(failures::unusable_part)?;

        // Of all that is arranged only a reading can be wrong, and its error must name its file.
        for reading in joined.exchanges.iter().filter(|it| it.verb == Verb::Read) {
            let file = reading.file.as_deref().unwrap_or(&stored.path);
            verify(reading).map_err(|error| failures::damaged(file, &error))?;
        }
        let arranged = stored.arrange(joined.exchanges.iter().cloned().map(Ok));
        arranged.map_err(|error| failures::damaged(&stored.path, &error))?;
        stored.closing_comments = joined.closing_comments;
        stored.joined = Some(joined.exchanges);
        Ok(stored)
    }

    /// All its exchanges once more, as a stream.
    pub(super) fn again(&self) -> Result<Exchanges, AnswersError> {
        if let Some(joined) = &self.joined {
            return Ok(Box::new(joined.clone().into_iter().map(Ok)));
        }
        Ok(Box::new(
            answers::stream_optional(&self.path)?.into_iter().flatten(),
        ))
    }

    fn read(&mut self) -> Result<(), AnswersError> {
        let Some(mut reader) = answers::stream_optional(&self.path)? else {
            return Ok(());
        };
        self.exists = true;
        self.arrange(reader.by_ref())?;
        self.closing_comments = reader.into_closing_comments();
        Ok(())
    }

    fn arrange(
        &mut self,
        exchanges: impl Iterator<Item = Result<Exchange, AnswersError>>,
    ) -> Result<(), AnswersError> {
        let mut all: Vec<Expected> = Vec::new();
        let mut latest_calls: HashMap<Label, usize> = HashMap::default();
        for exchange in exchanges {
            let exchange = exchange?;
            if exchange.verb == Verb::Read {
                self.add_reading(&exchange)?;
            }
            match exchange.verb {
                Verb::Item => self.has_items = true,
                // The reader has seen to it that there is such a call.
                Verb::Answer => {
                    let call = latest_calls[&exchange.label];
                    all[call].answer = Some(exchange);
                }
                Verb::Read if &*exchange.label.name == DATE => self.date = Some(exchange),
                Verb::Call | Verb::Stream | Verb::Read => {
                    if exchange.verb == Verb::Call {
                        latest_calls.insert(exchange.label.clone(), all.len());
                    }
                    all.push(Expected {
                        asked: exchange,
                        answer: None,
                    });
                }
            }
        }
        for expected in all {
            let moment = expected.asked.moment.clone();
            // Most steps ask one thing, and the usual first capacity is four.
            let list = self.expected.entry(moment);
            list.or_insert_with(|| VecDeque::with_capacity(1))
                .push_back(expected);
        }
        Ok(())
    }

    fn add_reading(&mut self, reading: &Exchange) -> Result<(), AnswersError> {
        verify(reading)?;
        if &*reading.label.name == DATE && self.date.is_some() {
            let line = reading.line;
            let cause = "the date is read a second time".to_owned();
            return Err(AnswersError::Damaged { line, cause });
        }
        self.readings.push(reading.clone());
        Ok(())
    }

    /// The door to build the application behind, which has the stored readings.
    pub(crate) fn outside(&mut self, source: Source, scenario: &mut Scenario) -> Outside {
        let outside = Outside::watched(source);
        for reading in self.readings.drain(..) {
            let json = unmasked(&reading.value, scenario).into_owned();
            outside.provide(reading.label.name, json);
        }
        outside
    }

    /// Takes out what is expected at the same moment as `asked`, with its kind and name.
    ///
    /// A step's calls run side by side, so their order is no matter, and one that `is_same` is
    /// preferred. Timers have no step to tell their calls apart by, so theirs go in order.
    pub(super) fn claim(
        &mut self,
        asked: &Exchange,
        is_same: impl Fn(&Exchange) -> bool,
    ) -> Option<Expected> {
        let list = self.expected.get_mut(&asked.moment)?;
        let is_namesake = |it: &Expected| is_namesake(&it.asked, asked);
        let mut position = list.iter().position(is_namesake)?;
        if asked.moment != Moment::Timer && list.len() > 1 {
            let same = list
                .iter()
                .position(|it| is_namesake(it) && is_same(&it.asked));
            position = same.unwrap_or(position);
        }
        let claimed = list.remove(position);
        if list.is_empty() {
            self.expected.remove(&asked.moment);
        }
        claimed
    }

    /// The first with the kind and name of `asked` that has not been asked yet.
    pub(super) fn next_namesake(&self, asked: &Exchange) -> Option<&Exchange> {
        let unclaimed = self.unclaimed().map(|it| &it.asked);
        let namesakes = unclaimed.filter(|other| is_namesake(other, asked));
        namesakes.min_by_key(|other| other.line)
    }

    /// All that has not been asked, in no order.
    pub(super) fn unclaimed(&self) -> impl Iterator<Item = &Expected> {
        self.expected.values().flatten()
    }
}

fn verify(reading: &Exchange) -> Result<(), AnswersError> {
    let line = reading.line;
    let verified = verify_reading(&reading.label.name, &reading.value);
    verified.map_err(|cause| AnswersError::Damaged { line, cause })
}

fn is_namesake(one: &Exchange, other: &Exchange) -> bool {
    one.verb == other.verb && one.label.name == other.label.name
}
