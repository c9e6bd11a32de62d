//! Going on from a replay that has stopped early, as `--until` and `--from` ask.

use dacapo_protocol::Outcome;
use dacapo_recorder::{Capture, Dispatcher, Head, Live, Unfinished};
use dacapo_store::Scenario;
use dacapo_target::Target;

/// What follows if a replay stops where it was asked to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterStop {
    /// The person uses the application, and nothing is recorded.
    Use,
    /// The person captures the rest of the scenario anew.
    Capture,
}

/// What is left of a replay, for a person or a capture to go on from.
#[expect(missing_docs)]
pub struct Handover<T> {
    pub target: T,
    pub scenario: Scenario,
    pub head: Head,
    pub unfinished: Unfinished,
    /// What the replay has to tell so far.
    pub outcome: Outcome,
}

impl<T: Target> Handover<T> {
    /// Puts the application into a person's hands.
    ///
    /// Their outcome must come [after](Outcome::after) this one. If it has a failure, the capture has not
    /// started.
    pub fn go_live(self, after_stop: AfterStop) -> (Live<T>, Outcome) {
        let mut outcome = self.outcome;
        if after_stop == AfterStop::Use {
            let remark = "the replay stopped where it was asked to, and checked nothing after that";
            outcome.remarks.push(remark.to_owned());
            let dispatcher = Dispatcher::for_use(self.unfinished, self.scenario);
            return (Live::resume(self.target, None, dispatcher), outcome);
        }
        let live = match Capture::start(self.scenario, self.head) {
            Ok(capture) => {
                let dispatcher = Dispatcher::for_capture(self.unfinished);
                Live::resume(self.target, Some(capture), dispatcher)
            }
            Err(failure) => {
                outcome.failure = Some(failure);
                Live::new(self.target, None)
            }
        };
        (live, outcome)
    }
}
