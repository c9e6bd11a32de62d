//! Passwords that a person has written in clear, in a row of data or a line of steps.
//!
//! The application masks one from the moment that a password field takes it. A test that fails
//! sooner, as when that field is gone, would still show it. So those whose heading or node is
//! plainly a password's are learnt before the script starts.

use std::path::Path;

use dacapo_format::steps::is_steps_file;
use dacapo_format::{Datum, Interaction};
use dacapo_store::parts::steps_of;
use dacapo_store::{Secrets, read_text, redact};

use crate::suite::parts::parts_of;
use crate::suite::workspace::Test;

const ENDINGS: [&str; 5] = ["password", "pasword", "passwd", "passphrase", "pwd"];

pub(crate) fn learn(test: &Test, record: &Path) {
    for (heading, cell) in test.row().iter().flat_map(|row| &row.cells) {
        learn_if_password(heading, cell);
    }
    if !is_steps_file(record) {
        return;
    }
    let parts = parts_of(test, record);
    let records = parts.iter().map(AsRef::as_ref).chain([record]);
    for record in records {
        for step in steps_of(record) {
            if let Some(text) = typed_text(&step) {
                learn_if_password(&step.path.name(), text);
            }
        }
        if is_steps_file(record) {
            let text = read_text(record).unwrap_or_default();
            text.lines().for_each(|line| learn_from_slip(test, line));
        }
    }
}

/// These lines type nothing, and their errors would quote the password.
fn learn_from_slip(test: &Test, line: &str) {
    let words: Vec<&str> = line.split_whitespace().collect();
    // A heading that is only misspelt has no digit.
    let is_no_cell = |word: &str| {
        let is_heading = test
            .row()
            .is_some_and(|row| row.cells.contains_key(&word[1..]));
        !is_heading && word.contains(|it: char| it.is_ascii_digit())
    };
    let (path, text) = match words[..] {
        ["type", path, word, ..] if word.starts_with('@') && is_no_cell(word) => (path, &word[1..]),
        ["set", path, word, ..] | ["check", path, "text", "is", word, ..]
            if !word.starts_with('@') =>
        {
            (path, word)
        }
        _ => return,
    };
    let name = path.rsplit('/').next().unwrap_or(path);
    learn_if_password(name, text.trim_matches(['"', '\'']));
}

fn typed_text(step: &Interaction) -> Option<&str> {
    // The first datum of a checkpoint is the name of a property, or of a picture.
    if !step.id.is_of_line() || step.is_checkpoint() {
        return None;
    }
    let text = step.arguments().first().and_then(Datum::text)?;
    (!text.starts_with('@')).then_some(text)
}

fn learn_if_password(name: &str, text: &str) {
    let lower = name.trim().to_lowercase();
    let is_password = lower == "pin" || ENDINGS.iter().any(|ending| lower.ends_with(ending));
    if is_password && !text.is_empty() && Secrets::variable_in(text).is_none() {
        redact::learn(&Secrets::variable(name), text);
    }
}
