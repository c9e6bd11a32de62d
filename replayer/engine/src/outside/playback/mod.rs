//! Playing the outside world's part in one replay.
//!
//! `asking` takes what the application asks, `arriving` delivers answers and items, and `ending`
//! deals with what is left when the replay is over.

mod arriving;
mod asking;
mod ending;

use std::collections::VecDeque;

use dacapo_format::Id;
use dacapo_format::answers::{Exchange, Json, Label};
use dacapo_outside::{Outside, Ticket};
use dacapo_protocol::{Failure, Reasked, Request};
use dacapo_recorder::differences;
use dacapo_store::Scenario;
use dacapo_target::Target;
use foldhash::HashMap;

use super::failures;
use super::items::Items;
use super::stored::StoredAnswers;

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
    /// Unless it is live, its work waits for a capture that may go on from this replay.
    request: dacapo_outside::Request,
    /// Under `--live`, how many kept items have been delivered whose real ones may yet come.
    overruled: usize,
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
    /// If the replay has failed as something was asked too early, the step that it is stored for.
    pub(crate) anticipated: Option<Id>,
    /// Whether it has failed as something was asked that is stored nowhere.
    pub(crate) lacks_question: bool,
    /// The questions that have differed. `None` if such a question fails the replay.
    reasked: Option<Vec<Reasked>>,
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
            anticipated: None,
            lacks_question: false,
            reasked: request.reask.then(Vec::new),
        }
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
        // The new baseline has what the application got, in an uncompared field too.
        let is_same = if new.verb.is_question() {
            differences(stored, new, &self.outside).is_empty()
        } else {
            is_same_json(&stored.value, &new.value)
        };
        if is_same {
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

    /// What a person has written about an exchange outlasts it.
    fn drop_stored(&mut self, exchange: Exchange) {
        self.stored.closing_comments.extend(exchange.comments);
    }
}

/// Whether two texts differ only in their layout and in the order of fields.
fn is_same_json(one: &str, other: &str) -> bool {
    match (one.parse::<Json>(), other.parse()) {
        (Ok(one), Ok(other)) => one.differences(&other, &|_| false).is_empty(),
        _ => one == other,
    }
}
