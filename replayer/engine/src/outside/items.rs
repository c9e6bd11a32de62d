//! The stored items of all streams, which are read from the file as their steps come.

use dacapo_format::Id;
use dacapo_format::answers::{AnswersError, Exchange, Moment, Verb};
use foldhash::HashMap;

use super::stored::{Exchanges, StoredAnswers};

/// While the record and the file have the same order, this holds one item at a time.
#[derive(Default)]
pub(super) struct Items {
    reader: Option<Exchanges>,
    /// Those that were passed on the way to a later one.
    set_aside: HashMap<Moment, Exchange>,
}

impl Items {
    pub(super) fn open(stored: &StoredAnswers) -> Result<Self, AnswersError> {
        Ok(Self {
            reader: Some(stored.again()?),
            set_aside: HashMap::default(),
        })
    }

    /// The item that arrives at this step, if there is one.
    pub(super) fn take(&mut self, step: &Id) -> Result<Option<Exchange>, AnswersError> {
        let moment = Moment::Step(step.clone());
        if let Some(item) = self.set_aside.remove(&moment) {
            return Ok(Some(item));
        }
        while let Some(item) = self.read_next()? {
            if item.moment == moment {
                return Ok(Some(item));
            }
            self.set_aside.insert(item.moment.clone(), item);
        }
        Ok(None)
    }

    /// The first item that no step has taken, if there is one.
    pub(super) fn take_leftover(&mut self) -> Result<Option<Exchange>, AnswersError> {
        let first = self.set_aside.values().min_by_key(|item| item.line);
        match first.map(|item| item.moment.clone()) {
            Some(moment) => Ok(self.set_aside.remove(&moment)),
            None => self.read_next(),
        }
    }

    fn read_next(&mut self) -> Result<Option<Exchange>, AnswersError> {
        for exchange in self.reader.iter_mut().flatten() {
            let exchange = exchange?;
            if exchange.verb == Verb::Item {
                return Ok(Some(exchange));
            }
        }
        Ok(None)
    }
}
