//! A record from XML or from lines of steps, with its answers kept in step.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use dacapo_format::answers::{Answers, Lockstep};
use dacapo_format::steps::is_steps_file;
use dacapo_format::xml::XmlReader;
use dacapo_format::{AnswerChange, Fate, Id, Interaction, Pruning, Source};
use dacapo_store::{Transaction, other_form, say_error};

use crate::convert::{ConvertError, write_record};
use crate::destination::{
    DestinationError, Existing, file_of, must_be_new, must_be_record, operation,
};
use crate::repeats::Repeats;
use crate::sources::{Record, SourceError};
use crate::{answers, secrets};

/// Leaves nothing behind unless the whole file is sound.
///
/// Neither form holds answers. The record keeps its own, or else gets those beside the file.
pub(crate) fn import(
    file: &Path,
    destination: &Path,
    existing: Existing,
    output: &mut impl Write,
) -> Result<(), ConvertError> {
    let path = file_of(destination);
    // The first import of a record replaces nothing.
    let replaced = if must_be_new(&path).is_err() {
        existing
    } else {
        Existing::Refuse
    };
    let operation = operation("recordtools -Import", replaced);
    let transaction = Transaction::begin(&operation, &[&path]);
    let mut transaction = transaction.map_err(DestinationError::Transaction)?;
    match existing {
        Existing::Refuse => must_be_new(&path)?,
        Existing::Replace => must_be_record(&path, file)?,
    }
    let (source, reader) = open(file)?;

    let old_record = other_form(&path).filter(|it| it.exists());
    let old_record = old_record.unwrap_or_else(|| path.clone());
    let own_answers = answers::read(&path)?;
    if own_answers.is_none() && answers::read(file)?.is_some() {
        answers::copy(&mut transaction, file, &path)?;
    }

    let mut repeats = Repeats::default();
    let mut steps = Vec::new();
    let known_secrets = secrets::known();
    let mut in_clear = None;
    let mut plain_cell = None;
    let interactions = reader.map(|read| {
        let interaction = read?;
        if plain_cell.is_none() && !is_steps_file(&path) {
            plain_cell = interaction.cells.first().cloned();
        }
        repeats.see(&interaction.id);
        if in_clear.is_none() {
            in_clear = secrets::find_in(&interaction, &known_secrets).map(str::to_owned);
        }
        if own_answers.is_some() {
            steps.push(interaction.clone());
        }
        Ok(interaction)
    });
    // The comments come with the steps. XML has none, so the record keeps its own.
    let layout = if is_steps_file(file) { file } else { &path };
    write_record(&mut transaction, &path, layout, &source, interactions)?;
    // The text would go, and with it all that says which words are cells.
    if let Some(cell) = plain_cell.take_if(|_| old_record != path) {
        return Err(ConvertError::Cell(old_record, cell));
    }
    let mut changes = Vec::new();
    if let Some(stored) = own_answers
        && let Some((pruned, done)) = without_removed_steps(stored, &old_record, &steps)
    {
        answers::write(&mut transaction, &pruned, &path, &path)?;
        changes = done;
    }
    let committed = transaction.commit();
    committed.map_err(DestinationError::Transaction)?;

    write!(output, "{}", answers::changes_in_words(&path, &changes))?;
    answers::verify(&path)?;
    if let Some(text) = in_clear {
        secrets::warn(&text);
    }
    if let Some(cell) = plain_cell {
        say_error!(
            "recordtools: warning: `{cell}` is plain text in a binary record. \
             For rows of data, keep the record as capture.steps."
        );
    }
    if let Some(id) = repeats.first() {
        say_error!(
            "recordtools: warning: several interactions have the ID {id}. \
             Edits and baselines go by ID, so give each its own."
        );
    }
    Ok(())
}

type Interactions<'a> = Box<dyn Iterator<Item = Result<Interaction, ConvertError>> + 'a>;

fn open(file: &Path) -> Result<(Source, Interactions<'_>), ConvertError> {
    if is_steps_file(file) {
        let record = Record::open(file)?;
        let source = record.source().clone();
        return Ok((source, Box::new(record.map(|read| Ok(read?)))));
    }
    let malformed = move |error| ConvertError::Xml(file.to_owned(), error);
    let xml = File::open(file).map_err(|error| SourceError::Read(file.to_owned(), error.into()))?;
    let reader = XmlReader::new(xml).map_err(malformed)?;
    let source = reader.source().clone();
    Ok((
        source,
        Box::new(reader.map(move |read| read.map_err(malformed))),
    ))
}

/// The answers without those of the steps that a person has taken out of the file.
///
/// `None` if the IDs may have been given anew, or if that would not make the two fit.
fn without_removed_steps(
    stored: Answers,
    old_record: &Path,
    steps: &[Interaction],
) -> Option<(Answers, Vec<AnswerChange>)> {
    let mut unmet: HashSet<&Id> = steps.iter().map(|step| &step.id).collect();
    let mut pruning = Pruning::new(stored);
    for old in Record::open(old_record).ok()? {
        let old = old.ok()?;
        let is_kept = unmet.remove(&old.id);
        pruning.step(&old.id, if is_kept { Fate::Kept } else { Fate::Dropped });
    }
    let (pruned, changes) = pruning.finish();
    let lockstep = Lockstep::new(pruned.exchanges.iter().cloned());
    let fits = lockstep.verify(steps.iter().cloned()).is_ok();
    (unmet.is_empty() && fits).then_some((pruned, changes))
}
