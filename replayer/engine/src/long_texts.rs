//! Texts that are too long for a message: the part that differs, and a way to the rest.

use dacapo_protocol::{Failure, excerpt};
use dacapo_store::{NewFile, Scenario, redact};

/// A message shows so many characters of a value.
const LONGEST_SHOWN: usize = 240;

/// What a message shows of `text`, which differs from `other`. Both are masked.
pub(crate) fn shown(text: &str, other: &str) -> String {
    excerpt(text, other, LONGEST_SHOWN)
}

/// Where two texts first differ, as an editor counts.
pub(crate) fn first_difference(one: &str, other: &str) -> String {
    let mut line = 1;
    let mut column = 1;
    for (character, _) in one.chars().zip(other.chars()).take_while(|(a, b)| a == b) {
        if character == '\n' {
            line += 1;
            column = 1;
        } else {
            column += 1;
        }
    }
    format!("line {line}, column {column}")
}

/// Writes both texts to the test's output folder, and notes in the failure where they are.
pub(crate) fn leave_whole(
    mut failure: Failure,
    scenario: &Scenario,
    name: &str,
    expected: &str,
    found: &str,
) -> Failure {
    for (side, text) in [("expected", expected), ("found", found)] {
        let path = scenario.output(&format!("{name}.{side}.txt"));
        let text = redact::text(text);
        let note = match NewFile::replace(&path, format!("{text}\n").as_bytes()) {
            Ok(()) => format!("all that was {side}: {}", path.display()),
            Err(error) => format!("cannot write {}: {error}", path.display()),
        };
        failure.notes.push(note);
    }
    failure
}
