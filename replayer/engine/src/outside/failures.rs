//! What a replay says when the application, its answers and the real world do not agree.

use std::path::Path;
use std::time::Duration;

use dacapo_format::Id;
use dacapo_format::answers::{AnswersError, Exchange, Json, JsonDifference, Verb};
use dacapo_protocol::{Difference, DifferenceKind, Failure, FailureKind, codes};
use dacapo_store::Scenario;
use dacapo_store::parts::PartError;
use dacapo_target::{NodePath, ShortPath};

use crate::long_texts;

/// A message shows so many differences.
const SHOWN: usize = 8;

const MEND_OR_REFRESH: &str =
    "Mend the application. If the change is meant, run the test again with --live --update.";

pub(super) fn damaged(path: &Path, error: &AnswersError) -> Failure {
    let cause = format!("the stored answers cannot be read: {error}");
    let advice = "Mend the file, or restore it from version control.";
    Failure::new(codes::RECORD, cause, advice)
        .noting(path.display())
        .of_kind(FailureKind::Setup)
}

pub(crate) fn unusable_part(error: PartError) -> Failure {
    let advice = "Mend that file, or restore it from version control.";
    Failure::new(codes::RECORD, error, advice).of_kind(FailureKind::Setup)
}

/// The application has asked something that is not stored for this moment. `next` is the next of
/// its kind and name that is.
pub(super) fn not_stored(asked: &Exchange, next: Option<&Exchange>, path: &Path) -> Failure {
    let cause = format!("{} is not in the record", subject(asked));
    let expected = format!("no such {} {}", noun(asked.verb), asked.moment);
    let found = match asked.verb {
        // Its value is made up.
        Verb::Read => "one".to_owned(),
        _ => one_line(asked),
    };
    let difference = Difference::new(DifferenceKind::UnexpectedNode, &node_of(asked));
    let mut failure = Failure::new(codes::DIFFERENT, cause, MEND_OR_REFRESH)
        .comparing(expected, found)
        .differing([difference]);

    if let Some(next) = next {
        let note = format!("the next that is stored is made {}", next.moment);
        failure = failure.noting(note).noting(place(path, next));
    } else if !path.exists() {
        let note = format!("there is no {}", path.display());
        failure = failure.noting(note).of_kind(FailureKind::Setup);
    }
    failure
}

/// The application has not asked something that is stored.
pub(super) fn never_came(stored: &Exchange, path: &Path) -> Failure {
    let cause = format!("{} of the record never came", subject(stored));
    let expected = format!("{}: {}", stored.moment, one_line(stored));
    let difference = Difference::new(DifferenceKind::MissingNode, &node_of(stored));
    Failure::new(codes::DIFFERENT, cause, MEND_OR_REFRESH)
        .comparing(expected, format!("no such {}", noun(stored.verb)))
        .differing([difference])
        .noting(place(path, stored))
}

/// An answer or an item is stored for a step that the record does not have.
pub(super) fn never_arrived(stored: &Exchange, path: &Path) -> Failure {
    let cause = "the stored answers do not fit the record";
    let advice = "Give it the ID of the step at which it should arrive, or remove it.";
    let expected = format!("a step that receives {} {}", subject(stored), stored.moment);
    Failure::new(codes::DIFFERENT, cause, advice)
        .of_kind(FailureKind::Setup)
        .comparing(expected, "none in the record")
        .noting(place(path, stored))
}

/// The record has a step for an answer or an item, and the application waits for none.
pub(super) fn unawaited(step: &Id, verb: Verb, name: &str, path: &Path) -> Failure {
    let opener = noun(verb.opener().unwrap_or(verb));
    let cause = format!("no {opener} {name:?} is open for this {}", noun(verb));
    let advice = format!(
        "Mend the application. If it is meant to do without, drop the step: \
         `recordtools -Delete {step}`."
    );
    let expected = format!(
        "an open {opener}, whose {} is stored for {step}",
        noun(verb)
    );
    Failure::new(codes::DIFFERENT, cause, advice)
        .comparing(
            expected,
            "that it was cancelled or not made, or that nothing is stored",
        )
        .noting(format!("the answers are in {}", path.display()))
}

/// Under `--live`, a stream has not brought the next item.
pub(super) fn no_item(stored: &Exchange, waited: Duration, path: &Path) -> Failure {
    let cause = format!("the real stream {:?} brings no item", stored.label.name);
    let advice = "Have the server send it, or write `keep` after its heading.";
    Failure::new(codes::DIFFERENT, cause, advice)
        .of_kind(FailureKind::Setup)
        .comparing(
            one_line(stored),
            format!("nothing in {} s", waited.as_secs()),
        )
        .noting(place(path, stored))
}

/// Under `--live`, a question holds the name of a secret that only the file has given.
pub(super) fn holds_secret_name(asked: &Exchange, variable: &str) -> Failure {
    let cause = format!(
        "{} was not sent, as it holds ${{{variable}}} in place of a secret",
        subject(asked)
    );
    let advice =
        format!("Take `keep` off the answer that gives it, or set {variable} to the real secret.");
    Failure::new(codes::RECORD, cause, advice).of_kind(FailureKind::Setup)
}

/// Under `--live --update`, each new call's answer has led to another.
pub(super) fn endless(name: &str, most: usize) -> Failure {
    let cause = format!("the new call {name:?} is one of more than {most} in a row");
    let advice = "The record has no places for their answers. Capture the scenario again.";
    Failure::new(codes::DIFFERENT, cause, advice)
}

/// A question, or under `--live` an answer or an item, is not the stored one.
pub(super) fn different(
    stored: &Exchange,
    found: &Exchange,
    differences: &[JsonDifference],
    path: &Path,
    scenario: &Scenario,
) -> Failure {
    let name = &stored.label.name;
    let (part, cause, advice) = match stored.verb {
        Verb::Answer | Verb::Item => (
            noun(stored.verb),
            format!("the real world has drifted: {} differs", subject(stored)),
            "To accept it, run the test again with --live --update. For a field that always \
             differs, call `mark_uncompared`.",
        ),
        _ => (
            "question",
            format!("the question of {name:?} differs from the record"),
            MEND_OR_REFRESH,
        ),
    };
    let mut expected_lines = Vec::new();
    let mut found_lines = Vec::new();
    let mut is_cut = differences.len() > SHOWN;
    for difference in differences.iter().take(SHOWN) {
        let expected = difference.expected.as_deref().unwrap_or("nothing");
        let found = difference.found.as_deref().unwrap_or("nothing");
        for (lines, value, other) in [
            (&mut expected_lines, expected, found),
            (&mut found_lines, found, expected),
        ] {
            let shown = long_texts::shown(value, other);
            is_cut |= shown != value;
            lines.push(format!("{part}{} = {shown}", difference.place));
        }
    }
    if differences.len() > SHOWN {
        found_lines.push(format!("and {} more", differences.len() - SHOWN));
    }

    let node = node_of(stored);
    let as_data = differences.iter().map(|it| {
        let property = format!("{part}{}", it.place);
        let difference = Difference::new(DifferenceKind::Value, &node);
        difference.of(&property, it.expected.as_deref(), it.found.as_deref())
    });
    // Drift is no fault of the application, so no script may expect it.
    let kind = match stored.verb {
        Verb::Answer | Verb::Item => FailureKind::Setup,
        _ => FailureKind::Check,
    };
    let failure = Failure::new(codes::DIFFERENT, cause, advice)
        .of_kind(kind)
        .comparing(expected_lines.join("\n"), found_lines.join("\n"))
        .differing(as_data)
        .noting(place(path, stored));
    if !is_cut {
        return failure;
    }
    long_texts::leave_whole(failure, scenario, part, &stored.value, &found.value)
}

/// Adds where in the file the exchange is that a failure speaks of.
pub(super) fn placed(failure: Failure, path: &Path, stored: &Exchange) -> Failure {
    failure.noting(place(path, stored))
}

fn noun(verb: Verb) -> &'static str {
    match verb {
        Verb::Read => "reading",
        other => other.word(),
    }
}

fn subject(exchange: &Exchange) -> String {
    let name = &exchange.label.name;
    match exchange.verb {
        Verb::Answer => format!("the answer to {name:?}"),
        Verb::Item => format!("an item of {name:?}"),
        verb => format!("the {} {name:?}", noun(verb)),
    }
}

/// What a report groups its failures by, in the place of a node.
fn node_of(exchange: &Exchange) -> ShortPath {
    let verb = exchange.verb.opener().unwrap_or(exchange.verb);
    let name = format!("{}:{}", verb.word(), exchange.label.name);
    ShortPath::of(&NodePath::root().child(&name))
}

fn place(path: &Path, exchange: &Exchange) -> String {
    let file = exchange.file.as_deref().unwrap_or(path);
    format!("it is stored at {}:{}", file.display(), exchange.line)
}

fn one_line(exchange: &Exchange) -> String {
    let parsed = exchange.value.parse::<Json>();
    let line = parsed.map_or_else(|_| exchange.value.to_string(), |it| it.to_string());
    long_texts::shown(&line, "")
}
