//! A record as lines of steps, printed or written.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use dacapo_format::steps::{Printer, is_steps_file};
use dacapo_store::{RECORD_FILE, STEPS_FILE, Transaction, read_text};

use crate::answers;
use crate::convert::ConvertError;
use crate::destination::{
    DestinationError, Existing, is_folder, must_be_new, operation, unwritable,
};
use crate::sources::{self, Record, SourceError};

/// Prints nothing unless the whole record is sound.
pub(crate) fn print(source: &Path, output: &mut impl Write) -> Result<(), ConvertError> {
    // In `-Text X.rec > X.rec/capture.steps`, the shell has made the file before we start.
    let is_being_made = fs::metadata(source.join(STEPS_FILE)).is_ok_and(|it| it.len() == 0);
    let binary = source.join(RECORD_FILE);
    if is_being_made && binary.exists() {
        return write_lines(Record::verified(&binary)?, output);
    }
    write_lines(Record::verified(source)?, output)
}

/// A record that is a text already stays as it was written.
fn write_lines(record: Record, output: &mut impl Write) -> Result<(), ConvertError> {
    let path = record.path().to_owned();
    if is_steps_file(&path) {
        let text = read_text(&path).map_err(|error| SourceError::Read(path, error.into()))?;
        return Ok(output.write_all(text.as_bytes())?);
    }
    if let Some(line) = Printer::source_line(record.source()) {
        writeln!(output, "{line}")?;
    }
    let mut printer = Printer::default();
    for step in record {
        let line = printer.line(&step?).map_err(unwritable(&path))?;
        writeln!(output, "{line}")?;
    }
    Ok(())
}

/// Puts a text in the place of a binary record, or of each in a tree.
pub(crate) fn convert_in_place(source: &Path, output: &mut impl Write) -> Result<(), ConvertError> {
    let all = sources::records(source)?;
    let binaries: Vec<&PathBuf> = all.iter().filter(|it| !is_steps_file(it)).collect();
    let operation = operation("recordtools -Text", Existing::Replace);
    let transaction = Transaction::begin(&operation, &all);
    let mut transaction = transaction.map_err(DestinationError::Transaction)?;
    for binary in &binaries {
        let text = binary.with_extension("steps");
        if text.symlink_metadata().is_ok() {
            return Err(DestinationError::Exists(text).into());
        }
        stage(&mut transaction, Record::open(binary)?, &text)?;
        transaction.remove(binary).map_err(unwritable(binary))?;
    }
    let committed = transaction.commit();
    committed.map_err(DestinationError::Transaction)?;
    let count = binaries.len();
    Ok(writeln!(
        output,
        "Converted {count} of {} record(s).",
        all.len()
    )?)
}

/// Writes a text that does not exist yet, with a copy of the record's answers.
pub(crate) fn convert_to(source: &Path, new: &Path) -> Result<(), ConvertError> {
    let text = if is_folder(new) {
        new.join(STEPS_FILE)
    } else {
        new.to_owned()
    };
    if !is_steps_file(&text) {
        return Err(DestinationError::NoStepsName(text).into());
    }
    let record = Record::verified(source)?;
    let operation = operation("recordtools -Text", Existing::Refuse);
    let transaction = Transaction::begin(&operation, &[&text]);
    let mut transaction = transaction.map_err(DestinationError::Transaction)?;
    must_be_new(&text)?;
    if answers::read(record.path())?.is_some() {
        answers::must_be_new(&text)?;
        answers::copy(&mut transaction, record.path(), &text)?;
    }
    stage(&mut transaction, record, &text)?;
    let committed = transaction.commit();
    committed.map_err(DestinationError::Transaction)?;
    Ok(())
}

fn stage(
    transaction: &mut Transaction<'_>,
    record: Record,
    text: &Path,
) -> Result<(), ConvertError> {
    let mut bytes = Vec::new();
    write_lines(record, &mut bytes)?;
    transaction.write(text, &bytes).map_err(unwritable(text))?;
    Ok(())
}
