//! Acting on an application from code, with the rules and the messages of a replay.

use dacapo_model::{Application, Fault, Input, NodeId, Refusal, Settings, Tree};
use dacapo_protocol::{Failure, codes};
use dacapo_store::Scenario;

pub use crate::target::resolve;

/// A scenario's own settings.
pub fn settings(scenario: &Scenario) -> Settings {
    let variables = scenario.variables().clone();
    Settings::fixed(scenario.folder(), move |name| variables.get(name).cloned())
}

/// An error unless a person could reach the node.
pub fn verify_usable(tree: &Tree, node: NodeId) -> Result<(), Failure> {
    let found = match (tree.status(node), tree.obstacle(node)) {
        _ if tree.has_ended() => "that the application has ended".to_owned(),
        (status, _) if !status.shown => "that it is hidden".to_owned(),
        (status, _) if !status.enabled => "that it is disabled".to_owned(),
        (_, Some(obstacle)) => format!("that {} is in the way", tree.path(obstacle)),
        _ => return Ok(()),
    };
    Err(
        Failure::new(codes::STATE, "a person could not use the target", "")
            .comparing("it to be within reach", found),
    )
}

/// Delivers an input. An error if it is refused, or leaves the application at fault.
pub fn deliver(app: &mut dyn Application, node: NodeId, input: &Input) -> Result<(), Failure> {
    app.deliver(node, input)
        .map_err(refused)
        .and_then(|()| verify_no_fault(app))
}

/// A property's value.
pub fn property(app: &dyn Application, node: NodeId, name: &str) -> Result<String, Failure> {
    app.property(node, name).ok_or_else(|| {
        Failure::new(
            codes::STATE,
            "the node has no such property",
            "Check one that it has, or expose this one.",
        )
        .comparing(
            format!("the property {name:?}"),
            format!("only {}", app.properties(node).join(", ")),
        )
    })
}

/// An error if the model has noticed a mistake since the last call.
#[inline]
pub fn verify_no_fault(app: &mut dyn Application) -> Result<(), Failure> {
    let failure =
        |fault: &Fault| Failure::new(fault.code(), fault, fault.advice()).placed(fault.place());
    app.take_faults().first().map(failure).map_or(Ok(()), Err)
}

pub(crate) fn refused(refusal: Refusal) -> Failure {
    let advice = "If the line, value or kind of widget has changed on purpose, mend the record's XML or capture again.";
    Failure::new(codes::STATE, "the target cannot take this input", advice)
        .comparing(refusal.expected, refusal.found)
}
