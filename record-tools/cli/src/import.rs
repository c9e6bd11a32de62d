//! A record from XML, with its answers kept in step.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use dacapo_format::answers::{Answers, Lockstep};
use dacapo_format::xml::XmlReader;
use dacapo_format::{AnswerChange, Fate, Id, Interaction, Pruning};
use dacapo_store::{Transaction, say_error};

use crate::convert::{ConvertError, write_record};
use crate::destination::{
    DestinationError, Existing, file_of, must_be_new, must_be_record, operation,
};
use crate::repeats::Repeats;
use crate::sources::{Record, SourceError};
use crate::{answers, secrets};

/// Leaves nothing behind unless the whole XML is sound.
///
/// XML holds no answers. The record keeps those that it has, or else gets those beside the XML.
pub(crate) fn import(
    xml: &Path,
    destination: &Path,
    existing: Existing,
    output: &mut impl Write,
) -> Result<(), ConvertError> {
    let path = file_of(destination);
    // The first import of a record replaces nothing.
    let replaced = if path.exists() {
        existing
    } else {
        Existing::Refuse
    };
    let operation = operation("recordtools -Import", replaced);
    let transaction = Transaction::begin(&operation, &[&path]);
    let mut transaction = transaction.map_err(DestinationError::Transaction)?;
    match existing {
        Existing::Refuse => must_be_new(&path)?,
        Existing::Replace => must_be_record(&path, xml)?,
    }
    let malformed = |error| ConvertError::Xml(xml.to_owned(), error);
    let file = File::open(xml).map_err(|error| SourceError::Read(xml.to_owned(), error.into()))?;
    let reader = XmlReader::new(file).map_err(malformed)?;
    let source = reader.source().clone();

    let own_answers = answers::read(&path)?;
    if own_answers.is_none() && answers::read(xml)?.is_some() {
        answers::copy(&mut transaction, xml, &path)?;
    }

    let mut repeats = Repeats::default();
    let mut steps = Vec::new();
    let known_secrets = secrets::known();
    let mut in_clear = None;
    let interactions = reader.map(|read| {
        let interaction = read.map_err(malformed)?;
        repeats.see(&interaction.id);
        if in_clear.is_none() {
            in_clear = secrets::find_in(&interaction, &known_secrets).map(str::to_owned);
        }
        if own_answers.is_some() {
            steps.push(interaction.clone());
        }
        Ok(interaction)
    });
    write_record(&mut transaction, &path, &source, interactions)?;
    let mut changes = Vec::new();
    if let Some(stored) = own_answers
        && let Some((pruned, done)) = without_removed_steps(stored, &path, &steps)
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
    if let Some(id) = repeats.first() {
        say_error!(
            "recordtools: warning: several interactions have the ID {id}. \
             Edits and baselines go by ID, so give each its own."
        );
    }
    Ok(())
}

/// The answers without those of the steps that a person has taken out of the XML.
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
