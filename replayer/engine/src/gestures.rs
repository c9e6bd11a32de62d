//! Input through a view: a gesture must give the recorded input before that is delivered.

use dacapo_protocol::{Failure, FailureKind, Route, codes};
use dacapo_target::{Input, Target};

/// What has become of an input's gesture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GestureStatus {
    /// It gave the input, or the input has none.
    Done,
    /// It is on its way through real windows, and must be [polled](Gestures::has_arrived).
    Sent,
    /// The real keyboard or wheel cannot make it.
    Unplayable,
}

/// Works a target's view as a person would, for `--input view` and `--input os`.
///
/// It only shows that a person could give an input. The engine still delivers the recorded one, so
/// the application sees the same on every route.
pub trait Gestures<T: Target>: Sized {
    /// Gets ready for a route. It is not called for the direct one.
    fn start(route: Route) -> Result<Self, Failure>;

    /// Makes the gesture for an input. An error if the view gives anything else.
    fn make(&mut self, target: &T, node: T::Node, input: &Input) -> Result<GestureStatus, Failure>;

    /// Whether the gesture that was [sent](GestureStatus::Sent) has arrived, and has given its
    /// input.
    fn has_arrived(&mut self, target: &T) -> Result<bool, Failure>;

    /// Draws each window that has opened since the last call, and what has changed in the others.
    ///
    /// It panics where a real window would.
    fn draw(&mut self, target: &T);

    /// How many of the replay's interactions were made as gestures, as a remark for its outcome.
    fn remark(&self, interactions: u64) -> String;
}

/// The gestures of a target that can only be replayed directly. There is no value of this type.
pub enum NoGestures {}

impl<T: Target> Gestures<T> for NoGestures {
    fn start(_: Route) -> Result<Self, Failure> {
        Err(Failure::new(
            codes::RECORD,
            "this application cannot be replayed through its view",
            "Run the test without --input.",
        )
        .of_kind(FailureKind::Setup))
    }

    fn make(&mut self, _: &T, _: T::Node, _: &Input) -> Result<GestureStatus, Failure> {
        match *self {}
    }

    fn has_arrived(&mut self, _: &T) -> Result<bool, Failure> {
        match *self {}
    }

    fn draw(&mut self, _: &T) {
        match *self {}
    }

    fn remark(&self, _: u64) -> String {
        match *self {}
    }
}
