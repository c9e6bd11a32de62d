//! A log of answers cut into the shares of its steps, so that steps can be added and taken out.

use std::collections::{HashMap, HashSet};
use std::mem;

use dacapo_format::answers::{Answers, Exchange, Moment, Verb};
use dacapo_format::{Id, Interaction};

/// All that is asked and answered, step by step.
#[derive(Default)]
pub(super) struct ByStep {
    start: Vec<Exchange>,
    /// Each step's own, after those of the timers since the last step that has any.
    pub(super) steps: HashMap<Id, Vec<Exchange>>,
    /// Those of the timers after that.
    pub(super) end: Vec<Exchange>,
    closing_comments: Vec<String>,
}

impl ByStep {
    pub(super) fn of(answers: Option<&Answers>) -> Self {
        let mut cut = Self::default();
        let Some(answers) = answers else {
            return cut;
        };
        cut.closing_comments.clone_from(&answers.closing_comments);
        for exchange in answers.exchanges.iter().cloned() {
            match &exchange.moment {
                Moment::Start => cut.start.push(exchange),
                Moment::Step(id) => {
                    let own = cut.steps.entry(id.clone()).or_default();
                    own.append(&mut cut.end);
                    own.push(exchange);
                }
                _ => cut.end.push(exchange),
            }
        }
        cut
    }

    pub(super) fn at(&self, step: &Id) -> &[Exchange] {
        self.steps.get(step).map_or(&[], Vec::as_slice)
    }

    /// The log of a record that has these steps. `None` if nothing is left to store.
    ///
    /// What a person has written about an exchange that is left out goes to the end.
    pub(super) fn joined(mut self, steps: &[Interaction]) -> Option<Answers> {
        let mut exchanges = mem::take(&mut self.start);
        for step in steps {
            exchanges.extend(self.steps.remove(&step.id).unwrap_or_default());
        }
        exchanges.append(&mut self.end);
        let mut left_out: Vec<Exchange> = self.steps.into_values().flatten().collect();
        left_out.sort_by_key(|exchange| exchange.line);
        let comments = left_out.into_iter().flat_map(|it| it.comments);
        let answers = Answers {
            exchanges,
            closing_comments: comments.chain(self.closing_comments).collect(),
        };
        (answers != Answers::default()).then_some(answers)
    }
}

/// The first answer or item whose call or stream nothing has opened.
pub(super) fn first_orphan(answers: &Answers) -> Option<&Exchange> {
    let mut open = HashSet::new();
    answers.exchanges.iter().find(|it| match it.verb {
        Verb::Answer => !open.remove(&(Verb::Call, &it.label)),
        Verb::Item => !open.contains(&(Verb::Stream, &it.label)),
        verb => {
            open.insert((verb, &it.label));
            false
        }
    })
}
