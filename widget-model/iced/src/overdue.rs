//! The messages that a replay has held past the moment at which a capture would have delivered them.
//!
//! A capture delivers all that has come before it takes the person's next input. So a message that is
//! held at such a step, and that no later step delivers, did not come at capture, or not so soon. One
//! that comes after the last input is no lapse: the capture may have ended with it under way too.

use dacapo_protocol::codes;
use dacapo_target::{Fault, Lapse};

use crate::runtime::{Ready, Receipt, Sender};

/// A subscription may tick a little sooner than it did, so only a message that it has held for so
/// many milliseconds counts.
const LONG_HELD: u64 = 1000;
const ADVICE: &str = "Mend the application. If the change is meant, capture again.";

/// The person's input that a replay is about to make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    /// A capture delivers all that has come before it, as it does before a click or a key.
    AfterMessages,
    /// It may get in between a step and that step's messages, as a move of the pointer may.
    Anytime,
}

/// It is kept outside the runtime, which is lost if the application ends by `exit`.
#[derive(Default)]
pub(crate) struct Overdue {
    messages: Vec<Ready>,
    /// Those that followed at once from a step, and that a click or a key has overtaken.
    overtaken: Vec<Receipt>,
    /// For each of those that a step has then taken in the place of another task's message.
    misplaced: Vec<Lapse>,
    /// The time of the last step, if that delivered a message.
    received_at: Option<u64>,
}

impl Overdue {
    /// Notes what is held as an input of the person starts. Gives a fault if a plain run would have
    /// ended by now, or would have other windows.
    pub(crate) fn before_input(
        &mut self,
        now: u64,
        turn: Turn,
        mut held: Vec<Ready>,
    ) -> Option<Fault> {
        // A capture that is flooded lets input in between its messages, with no tick of the clock.
        if self.received_at.take() == Some(now) {
            return None;
        }
        held.retain(|it| it.sender != Sender::Subscription || now - it.since >= LONG_HELD);
        self.messages = held;
        if turn == Turn::Anytime {
            return None;
        }
        let is_prompt = |it: &&Ready| it.is_immediate && it.sender == Sender::Task;
        let prompt = self.messages.iter().filter(is_prompt);
        self.overtaken = prompt.map(|it| it.receipt.clone()).collect();
        self.overtaken.iter().find_map(too_early)
    }

    /// Notes that a step which names `wanted` has delivered `taken`.
    pub(crate) fn receive(&mut self, now: u64, wanted: &Receipt, taken: &Receipt) {
        self.received_at = Some(now);
        let is_of_other_task = !wanted.source.is_empty() && wanted.source != taken.source;
        if is_of_other_task && self.overtaken.contains(taken) {
            self.misplaced.push(misplaced(wanted, taken));
        }
        let own = self.messages.iter().position(|it| it.receipt == *taken);
        // Which of several threads answers may be a matter of chance.
        let is_alike =
            |it: &Ready| it.sender != Sender::Task && it.receipt.variant == taken.variant;
        if let Some(position) = own.or_else(|| self.messages.iter().position(is_alike)) {
            self.messages.remove(position);
        }
    }

    pub(crate) fn lapses(&self) -> Vec<Lapse> {
        let mut lapses: Vec<Lapse> = self.messages.iter().map(lapse_of).collect();
        lapses.extend(self.misplaced.iter().cloned());
        lapses.sort_by(|a, b| a.cause.cmp(&b.cause));
        lapses.dedup();
        lapses
    }
}

/// `None` for a message, which may change nothing that the next input needs.
fn too_early(receipt: &Receipt) -> Option<Fault> {
    Some(Fault {
        code: codes::DIFFERENT,
        cause: format!(
            "the application has {} before this step, by its task {}, though the record has no \
             step for that by now",
            receipt.deed()?,
            receipt.source
        ),
        place: String::new(),
        advice: ADVICE.into(),
        ends_capture: true,
    })
}

fn misplaced(wanted: &Receipt, taken: &Receipt) -> Lapse {
    Lapse {
        code: codes::DIFFERENT,
        cause: format!(
            "the message {} came at once from the task {}, and the record has it only after \
             further input, from {}",
            taken.variant, taken.source, wanted.source
        ),
        advice: ADVICE,
        is_certain: true,
    }
}

fn lapse_of(message: &Ready) -> Lapse {
    let variant = &message.receipt.variant;
    let sender = match message.sender {
        Sender::Task => "a task",
        Sender::ThreadedTask => "a task's thread",
        Sender::Subscription => "a subscription",
    };
    Lapse {
        code: codes::DIFFERENT,
        cause: format!(
            "the message {variant} came from {sender}, but the record has no step for it, so the \
             application never got it"
        ),
        advice: "Mend the application. If the message is meant, capture again.",
        // A thread may only have been slower at capture, and a tick is no result of any step.
        is_certain: message.sender == Sender::Task,
    }
}
