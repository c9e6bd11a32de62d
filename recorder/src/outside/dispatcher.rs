//! Where the calls go while a person, or a step test, works the application.

use std::collections::VecDeque;
use std::mem;

use dacapo_format::answers::Moment;
use dacapo_outside::{Arrival, Kind, Outside, Request};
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
    /// The streams that it has opened, each with its real work unless that has started.
    pub streams: Vec<Request>,
    /// The variables whose names it has given the application in place of secrets.
    pub unknown_secrets: Vec<String>,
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
    /// The variables whose names must not be sent in place of secrets.
    unknown_secrets: Vec<String>,
    warnings: Vec<String>,
}

impl Dispatcher {
    /// For a capture that goes on from a replay. To capture is to ask for the real world.
    pub fn for_capture(unfinished: Unfinished) -> Self {
        let mut dispatcher = Self {
            due: unfinished.due,
            unknown_secrets: unfinished.unknown_secrets,
            ..Self::default()
        };
        // At once, before the person has done any work. And a name may be sent outside of a question.
        if let Some(variable) = dispatcher.unknown_secrets.first() {
            dispatcher.warnings.push(format!(
                "the application has only the name ${{{variable}}} for a secret, which no server \
                 accepts; to go on with a real one, capture again with --live"
            ));
        }
        for stream in unfinished.streams {
            if let Err(unsent) = dispatcher.start(stream) {
                dispatcher.warnings.push(unsent.to_string());
            }
        }
        dispatcher
    }

    /// For any other use after a replay, which reaches the real world only if that did.
    pub fn for_use(unfinished: Unfinished, scenario: Scenario) -> Self {
        Self {
            due: unfinished.due,
            stand_in: unfinished.stand_in,
            scenario: Some(scenario),
            unknown_secrets: unfinished.unknown_secrets,
            warnings: Vec::new(),
        }
    }

    /// Sends what the application has asked, and has it handle one thing that is ready.
    ///
    /// Says whether anything was. A question with no stored answer is an error.
    pub fn serve(&mut self, target: &mut impl Target) -> Result<bool, Failure> {
        let Some(outside) = target.outside().cloned() else {
            return Ok(false);
        };
        self.send_requests(&outside)?;
        let Some(incoming) = self.receive(&outside) else {
            return Ok(false);
        };
        incoming.deliver(&outside)?;
        target.settle();
        Ok(true)
    }

    /// Only sends what the application has asked. A question with no stored answer is an error.
    pub fn send_requests(&mut self, outside: &Outside) -> Result<(), Failure> {
        for request in outside.take_requests() {
            self.send(request, outside)?;
        }
        Ok(())
    }

    /// Starts the real work, or else looks the answer up.
    pub(crate) fn send(&mut self, request: Request, outside: &Outside) -> Result<(), Failure> {
        let (Some(stand_in), Some(scenario)) = (&mut self.stand_in, &mut self.scenario) else {
            return self.start(request);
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

    fn start(&self, request: Request) -> Result<(), Failure> {
        if let Some(variable) = secret_name_within(&request, &self.unknown_secrets) {
            let cause = format!(
                "{:?} was not sent, as it holds ${{{variable}}} in place of a secret; \
                 with --live, and no `keep` on the answer that gives it, it has the real one",
                request.name
            );
            return Err(Failure::new(codes::DIFFERENT, cause, ""));
        }
        request.work.start();
        Ok(())
    }

    /// What the person should know as they take over.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings)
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

/// The first of these variables whose name a request would send to the real world.
pub fn secret_name_within<'a>(request: &Request, variables: &'a [String]) -> Option<&'a String> {
    if request.kind == Kind::Reading || request.is_local {
        return None;
    }
    let question = request.value.as_ref().ok()?;
    // Without its brackets, which a URL escapes. Of `TOKEN` and `TOKEN_2`, the longer is meant.
    let found = variables.iter().filter(|name| question.contains(*name));
    found.max_by_key(|name| name.len())
}
