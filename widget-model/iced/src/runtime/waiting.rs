//! Delivering the asynchronous message that a step names, and waiting for it if need be.

use std::thread;
use std::time::Duration;

use dacapo_target::Refusal;

use super::Runtime;
use super::sources::{Likeness, Ready, Receipt};
use crate::system::clock;

const NAP: Duration = Duration::from_millis(1);
/// After so many naps, a message of the same variant will do, and tokio's timers run on. A task may
/// have started one only after its thread had finished, which in the capture was sooner.
const GRACE: u64 = 2000;
/// A message may take so many more than the whole capture had taken milliseconds until it came.
const PATIENCE: u64 = 10_000;
/// A hand-written step waits for so many naps for the tasks that it has started. One that takes
/// longer may well be waiting for a timer, or for ever.
const PROMPT: u64 = 1000;

impl Runtime {
    /// The messages that could be delivered now, the longest held first.
    pub(crate) fn ready(&self) -> Vec<Ready> {
        self.sources.ready()
    }

    /// Those and the ones behind them.
    pub(crate) fn held(&self) -> Vec<Ready> {
        self.sources.held().collect()
    }

    /// The names of the tasks that have not ended.
    pub(crate) fn running_tasks(&self) -> Vec<String> {
        self.sources.running_tasks().map(str::to_owned).collect()
    }

    /// Gives the receipt of the message that it has taken for the wanted one.
    pub(crate) fn receive(&mut self, wanted: &Receipt) -> Result<Receipt, Refusal> {
        let mut naps = 0;
        loop {
            let is_late = naps > GRACE;
            let likeness = if is_late {
                Likeness::SameVariant
            } else {
                Likeness::Same
            };
            if let Some(taken) = self.sources.take(wanted, likeness) {
                self.perform(taken.action);
                return Ok(taken.receipt);
            }
            if !self.may_bring(wanted) || naps > PATIENCE.saturating_add(self.now) {
                return Err(self.never_came(wanted, naps));
            }
            // The first turn may be all that it takes.
            if naps > 0 {
                thread::sleep(NAP);
            }
            naps += 1;
            clock::set(self.now);
            self.timers.turn(u64::from(is_late));
            self.poll();
        }
    }

    /// A changed application may bring it in another way, which is worth one wait but not hundreds.
    fn may_bring(&self, wanted: &Receipt) -> bool {
        if self.is_trial && !wanted.source.is_empty() {
            self.sources.has_one_like(&wanted.source)
        } else {
            self.sources.may_bring_more()
        }
    }

    fn never_came(&self, wanted: &Receipt, naps: u64) -> Refusal {
        let mut found = if self.may_bring(wanted) {
            format!("that it did not come in {} s", naps / 1000)
        } else {
            "that no task or subscription is left to bring it".to_owned()
        };
        let ready = self.ready().into_iter();
        let others: Vec<String> = ready.map(|it| it.receipt.variant).collect();
        if !others.is_empty() {
            found += &format!("; there came {}", others.join(", "));
        }
        Refusal::new(format!("the message {}", wanted.variant), found)
    }

    /// Whether a task or a subscription is running.
    pub(crate) fn may_bring_more(&self) -> bool {
        self.sources.may_bring_more()
    }

    /// Delivers a message that no step of the record names, as a capture would have by now.
    pub(crate) fn receive_unnamed(&mut self) -> Option<Receipt> {
        for _ in 0..PROMPT {
            if self.has_ended {
                return None;
            }
            self.timers.turn(0);
            self.poll();
            let named = self.recorded_variants.as_ref()?;
            let mut ready = self.ready().into_iter();
            if let Some(next) = ready.find(|it| !named.contains(&it.receipt.variant)) {
                let taken = self.sources.take(&next.receipt, Likeness::Same)?;
                self.log.received.push(next.receipt.variant);
                self.perform(taken.action);
                return Some(taken.receipt);
            }
            if !self.sources.has_prompt_task() {
                return None;
            }
            thread::sleep(NAP);
            clock::set(self.now);
        }
        self.sources.give_up_on_tasks();
        None
    }

    /// Delivers a message that follows directly from a step, and that no step of the record names.
    ///
    /// The application did not send it at capture. Holding it back would hide what it now does.
    pub(super) fn receive_unrecorded(&mut self) -> bool {
        let Some(recorded) = &self.recorded_variants else {
            return false;
        };
        let is_new = |it: &Ready| it.is_immediate && !recorded.contains(&it.receipt.variant);
        let Some(Ready { receipt, .. }) = self.ready().into_iter().find(is_new) else {
            return false;
        };
        if let Some(taken) = self.sources.take(&receipt, Likeness::Same) {
            self.log.received.push(receipt.variant);
            self.perform(taken.action);
        }
        true
    }
}
