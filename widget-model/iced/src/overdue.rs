//! The messages that a replay has held past the moment at which a capture would have delivered them.
//!
//! A capture delivers all that has come before it takes the person's next input. So a message that is
//! held at such a step, and that no later step delivers, did not come at capture, or not so soon. One
//! that comes after the last input is no lapse: the capture may have ended with it under way too.

use dacapo_protocol::codes;
use dacapo_target::Lapse;

use crate::runtime::{Ready, Receipt, Sender};

/// A subscription may tick a little sooner than it did, so only a message that it has held for so
/// many milliseconds counts.
const LONG_HELD: u64 = 1000;

/// It is kept outside the runtime, which is lost if the application ends by `exit`.
#[derive(Default)]
pub(crate) struct Overdue {
    messages: Vec<Ready>,
    /// The time of the last step, if that delivered a message.
    received_at: Option<u64>,
}

impl Overdue {
    /// Notes what is held as an input of the person starts.
    pub(crate) fn before_input(&mut self, now: u64, mut held: Vec<Ready>) {
        // A capture that is flooded lets input in between its messages, with no tick of the clock.
        if self.received_at.take() == Some(now) {
            return;
        }
        held.retain(|it| it.sender != Sender::Subscription || now - it.since >= LONG_HELD);
        self.messages = held;
    }

    /// Notes that a step delivers this message.
    pub(crate) fn receive(&mut self, now: u64, wanted: &Receipt) {
        self.received_at = Some(now);
        let position = |is_it: &dyn Fn(&Receipt) -> bool| {
            self.messages.iter().position(|it| is_it(&it.receipt))
        };
        let of_variant = || position(&|it| it.variant == wanted.variant);
        if let Some(position) = position(&|it| it == wanted).or_else(of_variant) {
            self.messages.remove(position);
        }
    }

    pub(crate) fn lapses(&self) -> Vec<Lapse> {
        let mut lapses: Vec<Lapse> = self.messages.iter().map(lapse_of).collect();
        lapses.sort_by(|a, b| a.cause.cmp(&b.cause));
        lapses.dedup();
        lapses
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
