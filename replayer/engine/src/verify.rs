//! Verifying that the application is as it was when the record was captured.

use dacapo_format::Interaction;
use dacapo_protocol::{Failure, codes};
use dacapo_target::{ENABLED, Origin, Status, Target, VISIBLE};

use crate::differences;
use crate::record::Record;

/// Whether a box or a modal dialog would stop this input, as it stops the pointer and the keys.
pub(crate) fn is_from_person(target: &impl Target, interaction: &Interaction) -> bool {
    target.origin(interaction.input_event()) == Origin::Person
}

/// An error if a blocking box is open, and the interaction does not answer it.
pub(crate) fn no_box_is_open(
    target: &impl Target,
    interaction: &Interaction,
) -> Result<(), Failure> {
    let Some(blocker) = target.blocker() else {
        return Ok(());
    };
    let is_answer = match target.find(&interaction.path) {
        Ok(node) => node == blocker.node,
        // It answers a box of this kind that is not there, so the name is what to report.
        Err(_) => interaction.class() == target.describe(blocker.node).class,
    };
    if is_answer || !is_from_person(target, interaction) {
        return Ok(());
    }
    let failure = Failure::new(
        codes::RECORD,
        "Invalid record buffer: a blocking box is open, and the next input does not answer it",
        "Find out why the application shows it. \
            If it is meant to, capture again from the step before.",
    );
    let path = target.path(blocker.node);
    let found = format!("{path}, which says {:?}", blocker.message);
    let failure = failure.differing([differences::unexpected_node(&path)]);
    Err(failure.comparing("no open box", found).placed(path))
}

/// An error unless the node is shown and enabled, or not, as the record says.
pub(crate) fn status<T: Target>(
    target: &T,
    node: T::Node,
    interaction: &Interaction,
) -> Result<(), Failure> {
    let Some(recorded) = interaction.status() else {
        return Ok(());
    };
    let found = target.status(node);
    // Where the record's word says nothing, anything will do.
    let mut expected = Status {
        shown: recorded.shown().unwrap_or(found.shown),
        enabled: recorded.enabled().unwrap_or(found.enabled),
    };
    if expected.shown != found.shown && !target.compares_visibility(node) {
        expected.shown = found.shown;
    }
    if expected == found {
        return Ok(());
    }
    Err(wrong_status(target, node, expected))
}

#[cold]
fn wrong_status<T: Target>(target: &T, node: T::Node, expected: Status) -> Failure {
    let failure = Failure::new(
        codes::STATE,
        "the target's visibility or sensitivity differs from the record",
        "Find the earlier step that used to put it in that state. \
            If the change is meant, capture again from there.",
    );
    let found = target.status(node);
    let mut failure = failure.comparing(expected, found);

    let is_to_blame = |ancestor: &T::Node| {
        let status = target.status(*ancestor);
        (expected.shown && !status.shown) || (expected.enabled && !status.enabled)
    };
    let ancestors = target.lineage(node).skip(1);
    let topmost = ancestors.filter(is_to_blame).last();
    let source = target.path(topmost.unwrap_or(node));
    if topmost.is_some() {
        failure.notes.push(format!("it has this from {source}"));
    }

    let (flag, value) = if expected.shown == found.shown {
        (ENABLED, expected.enabled)
    } else {
        (VISIBLE, expected.shown)
    };
    let opposite = (!value).to_string();
    failure.differing(differences::of_values(
        &source,
        flag,
        &value.to_string(),
        &opposite,
    ))
}

/// The failure of an application that has ended before step `number` of its record.
#[cold]
pub(crate) fn ended_early(record: &Record, number: u64) -> Failure {
    let failure = Failure::new(
        codes::RECORD,
        "Invalid record buffer: the application ended with interactions left",
        "Find out why the step before this one ends the application.",
    );
    let left = record.length + 1 - number;
    let found = format!("{left} of {} interactions left", record.length);
    failure.comparing("an application that is still open", found)
}

/// An error unless the application has ended, as it must have when its record has.
pub(crate) fn has_ended(target: &impl Target, record: &Record) -> Result<(), Failure> {
    if target.has_ended() {
        return Ok(());
    }
    let advice = if record.is_journal() {
        "This is the journal of a capture that did not end well. The crash did not happen again."
    } else {
        "The last step should end the application. \
            Find out what keeps it open, or add the step that quits."
    };
    let cause = "Invalid record buffer: the record ends while the application is still open";
    let windows = target.windows().into_iter();
    let paths: Vec<String> = windows.map(|it| target.path(it).to_string()).collect();
    let open = paths.join(", ");
    Err(Failure::new(codes::RECORD, cause, advice)
        .comparing("the application to have ended", format!("open: {open}"))
        .placed(open))
}
