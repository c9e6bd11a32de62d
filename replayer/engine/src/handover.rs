//! Going on from a replay that has stopped early, as `--until`, `--from` and `--insert` ask.

use dacapo_format::answers::Moment;
use dacapo_protocol::{Failure, Middle, Outcome};
use dacapo_recorder::{Capture, Dispatcher, Head, Live, Unfinished};
use dacapo_store::Scenario;
use dacapo_target::Target;

use crate::observer::Observer;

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
    pub fn go_live(mut self, after_stop: AfterStop) -> (Live<T>, Outcome) {
        let mut outcome = self.outcome;
        if after_stop == AfterStop::Use {
            let remark = "the replay stopped where it was asked to, and checked nothing after that";
            outcome.remarks.push(remark.to_owned());
            let dispatcher = Dispatcher::for_use(self.unfinished, self.scenario);
            return (Live::resume(self.target, None, dispatcher), outcome);
        }
        if let Some(middle) = &self.head.middle {
            leave_to_old_steps(&mut self.unfinished, middle);
        }
        self.head.time = self.target.now();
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

/// The old steps that follow deliver their stored answers and items, so the new ones must not.
fn leave_to_old_steps(unfinished: &mut Unfinished, middle: &Middle) {
    unfinished.streams.clear();
    unfinished.due.retain(|due| match &due.stored.moment {
        Moment::Step(id) => middle.replaced.iter().any(|replaced| id.is_named(replaced)),
        Moment::Start | Moment::Timer | Moment::Elsewhere => true,
    });
}

/// Tells the capture that follows a replay that its steps are for the middle of the record.
pub(crate) struct ForMiddle(pub(crate) Middle);

impl<T: Target> Observer<T> for ForMiddle {
    fn hand_over(&mut self, head: &mut Head) {
        head.middle = Some(self.0.clone());
    }
}

/// A replay on screen, `R`, which may hand its windows to a person's session, `L`.
///
/// A process can open windows only once, so what stands behind them must last through both.
pub struct Succession<R, L> {
    /// `None` only within [`hand_over`](Self::hand_over), or after a panic there.
    phase: Option<Phase<R, L>>,
    after_stop: AfterStop,
    /// What the replay has to say, once it has handed over.
    earlier: Outcome,
}

/// Which of the two has the windows.
#[expect(missing_docs)]
pub enum Phase<R, L> {
    Replaying(Box<R>),
    Live(Box<L>),
}

impl<R, L> Succession<R, L> {
    /// Starts with the replay.
    pub fn new(replay: R, after_stop: AfterStop) -> Self {
        Self {
            phase: Some(Phase::Replaying(Box::new(replay))),
            after_stop,
            earlier: Outcome::default(),
        }
    }

    /// The present one.
    pub fn phase(&self) -> &Phase<R, L> {
        self.phase.as_ref().expect("the windows close at a panic")
    }

    /// The same, to drive it.
    pub fn phase_mut(&mut self) -> &mut Phase<R, L> {
        self.phase.as_mut().expect("the windows close at a panic")
    }

    /// Whether the handing over has failed, so that the windows must close.
    pub fn has_failed(&self) -> bool {
        self.earlier.failure.is_some()
    }

    /// Ends the replay with `stop`, and makes the session with `start`.
    pub fn hand_over<T: Target>(
        &mut self,
        stop: impl FnOnce(R) -> Handover<T>,
        start: impl FnOnce(Live<T>) -> L,
    ) {
        self.phase = match self.phase.take() {
            Some(Phase::Replaying(replay)) => {
                let (live, earlier) = stop(*replay).go_live(self.after_stop);
                self.earlier = earlier;
                Some(Phase::Live(Box::new(start(live))))
            }
            other => other,
        };
    }

    /// The outcome of the replay, or of what followed it. `conclude` gives that of the last phase.
    pub fn conclude(
        self,
        interruption: Option<Failure>,
        conclude: impl FnOnce(Phase<R, L>, Option<Failure>) -> Outcome,
    ) -> Outcome {
        let failure = interruption.or(self.earlier.failure.clone());
        let outcome = match self.phase {
            Some(phase @ Phase::Replaying(_)) => return conclude(phase, failure),
            Some(phase) => conclude(phase, failure),
            None => failure.map(Outcome::from).unwrap_or_default(),
        };
        outcome.after(self.earlier)
    }
}
