//! The answers that go with a record. Every path here is that of the record.

use std::path::Path;

use dacapo_format::AnswerChange;
use dacapo_format::answers::{Answers, Exchange, Lockstep};
use dacapo_store::answers::{path_of, read_optional, revised, stream_optional};
use dacapo_store::{Transaction, redact, say_error};

use crate::destination::{self, DestinationError, unwritable};
use crate::sources::{Record, SourceError};

/// So many changes of one file are named.
const SHOWN_CHANGES: usize = 10;
/// So many characters of a value make it known.
const BRIEF: usize = 80;

/// `None` if the record has none.
pub(crate) fn read(record: &Path) -> Result<Option<Answers>, SourceError> {
    let path = path_of(record);
    read_optional(&path).map_err(|error| SourceError::Answers(path, error))
}

/// One exchange at a time, as a stream may have more items than fit in memory.
pub(crate) fn stream(
    record: &Path,
) -> Result<impl Iterator<Item = Result<Exchange, SourceError>> + use<>, SourceError> {
    let path = path_of(record);
    let reader = stream_optional(&path);
    let damaged = move |error| SourceError::Answers(path.clone(), error);
    let exchanges = reader.map_err(&damaged)?.into_iter().flatten();
    Ok(exchanges.map(move |read| read.map_err(&damaged)))
}

/// Fails if the answers are damaged, and warns if they are out of step with the record.
pub(crate) fn verify(record: &Path) -> Result<(), SourceError> {
    let lockstep = verified(record)?;
    if let Err(misfit) = lockstep.verify(Record::open(record)?.map_while(Result::ok)) {
        let path = path_of(record);
        say_error!(
            "recordtools: warning: {} is out of step with its record, so a replay fails: {misfit}",
            path.display()
        );
    }
    Ok(())
}

/// The exchanges step by step, once their file is known to be sound to its end.
pub(crate) fn verified(
    record: &Path,
) -> Result<Lockstep<impl Iterator<Item = Exchange> + use<>>, SourceError> {
    for exchange in stream(record)? {
        exchange?;
    }
    Ok(Lockstep::new(stream(record)?.map_while(Result::ok)))
}

/// Answers that lie there already would be taken for those of a new record.
pub(crate) fn must_be_new(record: &Path) -> Result<(), DestinationError> {
    destination::must_be_new(&path_of(record))
}

pub(crate) fn copy(
    transaction: &mut Transaction<'_>,
    from: &Path,
    to: &Path,
) -> Result<(), DestinationError> {
    let copied = transaction.copy(&path_of(from), &path_of(to));
    copied.map_err(DestinationError::Transaction)
}

/// Gives `record` these answers, which follow those of `earlier`.
pub(crate) fn write(
    transaction: &mut Transaction<'_>,
    answers: &Answers,
    earlier: &Path,
    record: &Path,
) -> Result<(), DestinationError> {
    let path = path_of(record);
    let text = answers.to_string();
    let bytes = revised(&path_of(earlier), text.as_bytes()).map_err(unwritable(&path))?;
    let written = transaction.write(&path, &bytes);
    written.map_err(DestinationError::Transaction)
}

/// Whole lines, or nothing if there is no change.
pub(crate) fn changes_in_words(record: &Path, changes: &[AnswerChange]) -> String {
    if changes.is_empty() {
        return String::new();
    }
    let mut text = format!("{} follows:\n", path_of(record).display());
    for change in changes.iter().take(SHOWN_CHANGES) {
        text += &match change {
            AnswerChange::Dropped(heading) => format!("  {heading} is dropped along\n"),
            AnswerChange::Moved(heading, moment) => format!("  {heading} is now {moment}\n"),
            AnswerChange::Reworded(heading) => format!("  {heading} is changed\n"),
        };
    }
    if changes.len() > SHOWN_CHANGES {
        text += &format!("  and {} more\n", changes.len() - SHOWN_CHANGES);
    }
    text
}

/// A value on one line. No text in JSON goes over the end of a line.
pub(crate) fn one_line(value: &str) -> String {
    let lines: Vec<&str> = value.lines().map(str::trim).collect();
    lines.join(" ")
}

/// The start of a value.
pub(crate) fn brief(value: &str) -> String {
    // Masked first, as the part of a secret that is left by a cut might not be recognised.
    let mut text = redact::text(&one_line(value)).into_owned();
    if let Some((cut, _)) = text.char_indices().nth(BRIEF) {
        text.truncate(cut);
        text.push('…');
    }
    text
}
