//! One edit of a record or of a whole tree, made everywhere or nowhere.
//!
//! First `survey` tries the edit on every record and writes nothing. Then `staging` writes every
//! file to one transaction, which is committed only when all are whole.

mod error;
mod staging;
mod survey;
mod users;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dacapo_format::Edit;
use dacapo_store::{Operation, RowIndex, Transaction};

use self::error::RewriteError;
use self::staging::Staging;
use self::survey::Survey;
use crate::destination::{Destination, DestinationError, Existing, file_of, operation, unwritable};
use crate::{answers, secrets, sources};

pub(crate) fn rewrite(
    edit: &Edit,
    source: &Path,
    destination: Destination<'_>,
    output: &mut impl Write,
) -> Result<(), RewriteError> {
    let mut records = sources::records(source)?;
    if !matches!(destination, Destination::New(_)) {
        records.extend(sources::aliases(source, &records));
    }
    let (existing, locked) = match destination {
        Destination::Nowhere => {
            let affected = survey_all(edit, &records, Some(&mut *output), None)?;
            secrets::warn_of_edit(edit);
            return Ok(print_summary(
                "Would change",
                &affected,
                records.len(),
                output,
            )?);
        }
        Destination::InPlace => (Existing::Replace, records.clone()),
        // The source is only read, and may well be read-only. A folder is locked by a file in it.
        Destination::New(new) => (Existing::Refuse, vec![file_of(new)]),
    };
    let operation = operation("an edit by recordtools", existing);
    // Before anything is read, so that no other edit comes between the reading and the writing.
    let transaction = Transaction::begin(&operation, &locked);
    let transaction = transaction.map_err(DestinationError::Transaction)?;
    let affected = survey_all(edit, &records, None::<&mut io::Sink>, Some(&operation))?;

    let mut staging = Staging::new(edit, transaction);
    match destination {
        Destination::New(new) => staging.copy(source, new, &affected)?,
        _ => staging.in_place(&affected)?,
    }
    staging.commit()?;
    if destination == Destination::InPlace {
        users::warn_of_users(edit, &affected, &records);
    }
    secrets::warn_of_edit(edit);
    for survey in &affected {
        // The source of a copy is as it was, so its name would mislead.
        let record = match destination {
            Destination::New(new) => in_copy(&survey.record, source, new),
            _ => survey.record.clone(),
        };
        let changes = answers::changes_in_words(&record, &survey.answer_changes);
        write!(output, "{changes}")?;
    }
    Ok(print_summary("Changed", &affected, records.len(), output)?)
}

/// Where a record of the source is, in a copy that has been made.
fn in_copy(record: &Path, source: &Path, new: &Path) -> PathBuf {
    match record.strip_prefix(source) {
        Ok(relative) if source.is_dir() && new.is_dir() => new.join(relative),
        _ => file_of(new),
    }
}

/// The surveys of the records that the edit affects. It is an error if there are none.
fn survey_all(
    edit: &Edit,
    records: &[PathBuf],
    mut preview: Option<&mut impl Write>,
    operation: Option<&Operation>,
) -> Result<Vec<Survey>, RewriteError> {
    let mut affected = Vec::new();
    let mut index = RowIndex::default();
    for record in records {
        if let Some(operation) = operation {
            operation.check().map_err(unwritable(record))?;
        }
        let survey = Survey::of(edit, record, &mut index, preview.as_deref_mut())?;
        if survey.is_affected() {
            affected.push(survey);
        }
    }
    if affected.is_empty() {
        return Err(RewriteError::NoMatch(records.len()));
    }
    Ok(affected)
}

fn print_summary(
    verb: &str,
    affected: &[Survey],
    total: usize,
    output: &mut impl Write,
) -> io::Result<()> {
    let interactions: u64 = affected.iter().map(|survey| survey.changed).sum();
    let of_rows: usize = affected.iter().map(|survey| survey.changed_rows).sum();
    let baselines = of_rows + affected.iter().filter_map(Survey::changed_baseline).count();
    let records = affected.len();
    writeln!(
        output,
        "{verb} {interactions} interaction(s) and {baselines} baseline(s), \
         in {records} of {total} record(s)."
    )
}
