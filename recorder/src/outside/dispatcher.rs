//! Where the calls go while a person, or a step test, works the application.

use std::collections::VecDeque;

use dacapo_format::answers::Moment;
use dacapo_outside::{Arrival, Kind, Outside, Request, Work};
use dacapo_protocol::{Failure, codes};
use dacapo_store::Scenario;
use dacapo_target::Target;

use super::due::Due;
use super::stand_in::StandIn;
use super::transcript::exchange_of;

/// What a replay that has stopped early leaves open.
#[derive(Default)]
pub struct Unfinished {
    /// The stored answers to the calls that it has made. Those are never sent.
    pub due: VecDeque<Due>,
    /// The real work of the streams that it has opened.
    pub streams: Vec<Work>,
    /// `None` if the replay was live.
    pub stand_in: Option<StandIn>,
}

/// An answer or an item that is ready.
pub(crate) enum Incoming {
    Real(Arrival),
    Stored(Due),
}

impl Incoming {
    pub(crate) fn deliver(self, outside: &Outside) -> Result<(), Failure> {
        match self {
            Self::Real(arrival) => outside.deliver(arrival),
            Self::Stored(due) => due.deliver(outside)?,
        }
        Ok(())
    }
}

/// Sends each request on, and brings back what comes of it. By default, to the real world.
#[derive(Default)]
pub struct Dispatcher {
    due: VecDeque<Due>,
    stand_in: Option<StandIn>,
    /// That of the replay before, if no capture has taken it. It holds the temporary folder.
    scenario: Option<Scenario>,
}

impl Dispatcher {
    /// For a capture that goes on from a replay. To capture is to ask for the real world.
    pub fn for_capture(unfinished: Unfinished) -> Self {
        unfinished.streams.into_iter().for_each(Work::start);
        Self {
            due: unfinished.due,
            ..Self::default()
        }
    }

    /// For any other use after a replay, which reaches the real world only if that did.
    pub fn for_use(unfinished: Unfinished, scenario: Scenario) -> Self {
        Self {
            due: unfinished.due,
            stand_in: unfinished.stand_in,
            scenario: Some(scenario),
        }
    }

    /// Sends what the application has asked, and has it handle one thing that is ready.
    ///
    /// Says whether anything was. A question with no stored answer is an error.
    pub fn serve(&mut self, target: &mut impl Target) -> Result<bool, Failure> {
        let Some(outside) = target.outside().cloned() else {
            return Ok(false);
        };
        for request in outside.take_requests() {
            self.send(request, &outside)?;
        }
        let Some(incoming) = self.receive(&outside) else {
            return Ok(false);
        };
        incoming.deliver(&outside)?;
        target.settle();
        Ok(true)
    }

    /// Starts the real work, or else looks the answer up.
    pub(crate) fn send(&mut self, request: Request, outside: &Outside) -> Result<(), Failure> {
        let (Some(stand_in), Some(scenario)) = (&mut self.stand_in, &mut self.scenario) else {
            request.work.start();
            return Ok(());
        };
        // Nothing says when a stream's items would come, and a copy waits for no answer.
        if request.kind != Kind::Call || !outside.is_open(request.ticket) {
            return Ok(());
        }
        let asked = exchange_of(&request, &Moment::Start, outside, scenario)?;
        let Some(answer) = stand_in.replies(&asked, outside).pop() else {
            let cause = format!(
                "the call {:?} was not sent, and no answer to its question is stored; \
                 with --live it goes to the real world",
                request.name
            );
            return Err(Failure::new(codes::DIFFERENT, cause, "").comparing("", asked.value));
        };
        self.due
            .push_back(Due::new(request.ticket, answer, scenario));
        Ok(())
    }

    /// Whether a stored answer is ready. The bell tells only of real ones.
    pub(crate) fn has_due(&self) -> bool {
        !self.due.is_empty()
    }

    pub(crate) fn receive(&mut self, outside: &Outside) -> Option<Incoming> {
        while let Some(due) = self.due.pop_front() {
            if outside.is_open(due.ticket) {
                return Some(Incoming::Stored(due));
            }
        }
        outside.receive().map(Incoming::Real)
    }
}
