//! Stored answers, for input that no record has: an exploration's, or a person's after `--until`.

use std::collections::HashMap;
use std::path::Path;

use dacapo_format::answers::{AnswersError, Exchange, Label, Verb};
use dacapo_outside::Outside;
use dacapo_store::answers;

use super::transcript::differences;

/// So many items of a stream are kept, so that a long one takes little memory.
const MOST_ITEMS: usize = 1000;

/// Answers a question as the scenario's file does, at whatever step it is asked.
#[derive(Default)]
pub struct StandIn(Vec<Stored>);

struct Stored {
    asked: Exchange,
    /// Its answer, or its items.
    replies: Vec<Exchange>,
    is_used: bool,
}

impl StandIn {
    /// With no file, it has no answer to anything.
    pub fn read(path: &Path) -> Result<Self, AnswersError> {
        Self::of(answers::stream_optional(path)?.into_iter().flatten())
    }

    /// Each answer or item must come after its call or stream, as in a file.
    pub fn of(
        exchanges: impl Iterator<Item = Result<Exchange, AnswersError>>,
    ) -> Result<Self, AnswersError> {
        let mut all: Vec<Stored> = Vec::new();
        let mut latest: HashMap<(Verb, Label), usize> = HashMap::new();
        for exchange in exchanges {
            let exchange = exchange?;
            let label = exchange.label.clone();
            let Some(opener) = exchange.verb.opener() else {
                latest.insert((exchange.verb, label), all.len());
                all.push(Stored {
                    asked: exchange,
                    replies: Vec::new(),
                    is_used: false,
                });
                continue;
            };
            // The reader has seen to it that there is one.
            let replies = &mut all[latest[&(opener, label)]].replies;
            if replies.len() < MOST_ITEMS {
                replies.push(exchange);
            }
        }
        all.retain(|stored| !stored.replies.is_empty());
        Ok(Self(all))
    }

    /// The answer to a call, or the items of a stream, with its label. There may be none.
    ///
    /// A question that is stored several times gets its answers in turn, and then the last again.
    pub fn replies(&mut self, asked: &Exchange, outside: &Outside) -> Vec<Exchange> {
        let is_same = |stored: &&mut Stored| {
            stored.asked.verb == asked.verb
                && stored.asked.label.name == asked.label.name
                && differences(&stored.asked, asked, outside).is_empty()
        };
        let mut chosen = None;
        for stored in self.0.iter_mut().filter(is_same) {
            let was_used = stored.is_used;
            stored.is_used = true;
            chosen = Some(stored);
            if !was_used {
                break;
            }
        }
        let mut replies = chosen.map(|it| it.replies.clone()).unwrap_or_default();
        for reply in &mut replies {
            reply.label = asked.label.clone();
            reply.comments.clear();
        }
        replies
    }
}
