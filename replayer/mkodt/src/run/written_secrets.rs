//! Passwords that a person has written in clear, in a row of data or a line of steps.
//!
//! The application masks one from the moment that a password field takes it. A test that fails
//! sooner, as when that field is gone, would still show it. So those whose heading or node is
//! plainly a password's are learnt before the script starts.

use std::path::Path;

use dacapo_format::steps::is_steps_file;
use dacapo_format::{Datum, Interaction};
use dacapo_store::parts::steps_of;
use dacapo_store::{Secrets, redact};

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
    for step in records.flat_map(steps_of) {
        if let Some(text) = typed_text(&step) {
            learn_if_password(&step.path.name(), text);
        }
    }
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
