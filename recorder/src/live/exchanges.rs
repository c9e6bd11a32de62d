//! Sending on what the application asks, and delivering what comes back. A capture journals both.

use std::time::{Duration, Instant};

use dacapo_format::answers::Moment;
use dacapo_outside::{Outside, Request};
use dacapo_protocol::Failure;
use dacapo_target::Target;

use super::Live;
use crate::capture::{Capture, unwritable};
use crate::outside::{Incoming, arrival_entry, exchange_of, exchange_of_arrival};

/// How long a tick goes on handling answers and items, before the person's input has its turn.
const ARRIVALS_TURN: Duration = Duration::from_millis(10);

impl<T: Target> Live<T> {
    /// Without a capture nothing is written, and any moment will do.
    pub(super) fn present_step(&self) -> Moment {
        let capture = self.capture.as_ref();
        capture.map_or(Moment::Start, Capture::next_step)
    }

    pub(super) fn send_requests(&mut self, moment: &Moment) {
        let Some(outside) = self.target.outside().cloned() else {
            return;
        };
        for request in outside.take_requests() {
            self.journal_request(&request, moment);
            if self.failure.is_none()
                && let Err(unanswered) = self.dispatcher.send(request, &outside)
            {
                let warning = unanswered.to_string();
                // After `--until`, what is only printed goes no further than the traces.
                if self.capture.is_none() && !self.warnings.contains(&warning) {
                    self.warnings.push(warning.clone());
                }
                self.warn(warning);
            }
        }
    }

    pub(super) fn journal_request(&mut self, request: &Request, moment: &Moment) {
        let (Some(capture), Some(outside)) = (&mut self.capture, self.target.outside()) else {
            return;
        };
        let asked = exchange_of(request, moment, outside, &mut capture.scenario);
        if let Err(failure) = asked.and_then(|asked| capture.write_exchange(asked)) {
            self.failure.get_or_insert(failure);
        }
    }

    /// Delivers the answers and items that are ready, each as a step of its own.
    pub(super) fn receive(&mut self) {
        let Some(outside) = self.target.outside().cloned() else {
            return;
        };
        let started = Instant::now();
        while !self.is_over()
            && let Some(incoming) = self.dispatcher.receive(&outside)
        {
            let journalled = self.journal_arrival(incoming, &outside);
            match journalled.and_then(|incoming| incoming.deliver(&outside)) {
                Ok(()) => self.end_step(),
                Err(failure) if self.capture.is_some() => {
                    self.failure.get_or_insert(failure);
                }
                Err(failure) => self.warn(failure.to_string()),
            }
            if started.elapsed() > ARRIVALS_TURN {
                // More may be waiting.
                return outside.bell().ring();
            }
        }
    }

    /// Gives what to deliver.
    fn journal_arrival(
        &mut self,
        incoming: Incoming,
        outside: &Outside,
    ) -> Result<Incoming, Failure> {
        let Some(capture) = &mut self.capture else {
            return Ok(incoming);
        };
        let moment = capture.next_step();
        let due = match incoming {
            Incoming::Real(arrival) => {
                exchange_of_arrival(&arrival, moment, outside, &mut capture.scenario)?
            }
            Incoming::Stored(mut due) => {
                due.stored.moment = moment;
                due
            }
        };
        capture.write_exchange(due.stored.clone())?;
        let (event, data) = arrival_entry(due.stored.verb, &due.stored.label.name);
        let target = &self.target;
        let written = capture.write(target, target.root(), event, target.now(), data);
        written.map_err(unwritable)?;
        Ok(Incoming::Stored(due))
    }
}
