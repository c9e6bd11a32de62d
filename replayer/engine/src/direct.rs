//! Acting on an application from code, with the rules and the messages of a replay.

use dacapo_protocol::{Failure, codes};
use dacapo_target::{Input, Refusal, Target};

pub use crate::lookup::find;

/// An error unless a person could reach the node.
pub fn verify_usable<T: Target>(target: &T, node: T::Node) -> Result<(), Failure> {
    let status = target.status(node);
    let found = if target.has_ended() {
        "that the application has ended".to_owned()
    } else if !status.shown {
        "that it is hidden".to_owned()
    } else if !status.enabled {
        "that it is disabled".to_owned()
    } else if let Some(obstacle) = target.obstacle(node) {
        format!("that {} is in the way", target.path(obstacle))
    } else {
        return Ok(());
    };
    let failure = Failure::new(codes::STATE, "a person could not use the target", "");
    Err(failure.comparing("it to be within reach", found))
}

/// Delivers an input. An error if it is refused, or leaves the application at fault.
pub fn deliver<T: Target>(target: &mut T, node: T::Node, input: &Input) -> Result<(), Failure> {
    target.deliver(node, input).map_err(refused)?;
    settle(target)
}

/// Moves the clock on to `time`. An error if a timer leaves the application at fault.
#[inline]
pub fn advance(target: &mut impl Target, time: u64) -> Result<(), Failure> {
    target.advance(time);
    settle(target)
}

/// Lets the application become idle. An error if a mistake has been noticed since the last call.
#[inline]
pub fn settle(target: &mut impl Target) -> Result<(), Failure> {
    target.settle();
    verify_no_fault(target)
}

/// A property's value.
pub fn property<T: Target>(target: &T, node: T::Node, name: &str) -> Result<String, Failure> {
    let value = target.property(node, name);
    value.ok_or_else(|| no_such_property(target, node, name))
}

pub(crate) fn no_such_property<T: Target>(target: &T, node: T::Node, name: &str) -> Failure {
    let failure = Failure::new(
        codes::STATE,
        "the node has no such property",
        "Check one that it has, or expose this one.",
    );
    let known = target.properties(node).join(", ");
    failure.comparing(format!("the property {name:?}"), format!("only {known}"))
}

#[inline]
pub(crate) fn verify_no_fault(target: &mut impl Target) -> Result<(), Failure> {
    match target.take_faults().first() {
        None => Ok(()),
        Some(fault) => {
            let failure = Failure::new(fault.code, &fault.cause, &fault.advice);
            Err(failure.placed(&fault.place))
        }
    }
}

pub(crate) fn refused(refusal: Refusal) -> Failure {
    let advice = "If the line, value or kind of widget has changed on purpose, \
        mend the record's XML or capture again.";
    Failure::new(codes::STATE, "the target cannot take this input", advice)
        .comparing(refusal.expected, refusal.found)
}
