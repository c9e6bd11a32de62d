//! `-Extract`: making a part of a run of steps, in every scenario that has that run.
//!
//! `runs` finds the run in a record and puts an `include` in its place. Each scenario then has the
//! same steps as before, in the same order, so `moving` can carry what is stored for a step over to
//! its new name. `folder` does both for all of one `InputData`.

mod error;
mod folder;
mod moving;
mod runs;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{self, Path, PathBuf};

use dacapo_format::Interaction;
use dacapo_store::parts::Library;
use dacapo_store::{Transaction, record_file};

use self::error::ExtractError;
use self::folder::Extraction;
use crate::destination::{Destination, DestinationError, Existing, operation};
use crate::sources::{self, Record};

/// What `-Extract` is given.
pub(crate) struct Extract<'a> {
    /// The name of the new part.
    pub(crate) part: &'a str,
    /// The scenario whose IDs say which steps are meant.
    pub(crate) scenario: &'a Path,
    pub(crate) first: &'a str,
    pub(crate) last: &'a str,
    /// Where the run is looked for. `None` is the `InputData` of that scenario.
    pub(crate) tree: Option<&'a Path>,
}

pub(crate) fn extract(
    request: &Extract<'_>,
    destination: Destination<'_>,
    output: &mut impl Write,
) -> Result<(), ExtractError> {
    let part = request.part.strip_suffix(".rec").unwrap_or(request.part);
    Library::verify_name(part, "")?;
    let model = absolute(&record_file(request.scenario));
    let (input, _) = place_of(&model).ok_or_else(|| ExtractError::NoScenario(model.clone()))?;
    let records = sources::records(request.tree.unwrap_or(&input))?;

    let operation = operation("recordtools -Extract", Existing::Replace);
    let mut transaction = None;
    if destination != Destination::Nowhere {
        // Before anything is read, so that no other edit comes between the reading and the writing.
        let begun = Transaction::begin(&operation, &records);
        transaction = Some(begun.map_err(DestinationError::Transaction)?);
    }

    let run = run_in(&model, request)?;
    let mut folders: BTreeMap<PathBuf, Vec<String>> = BTreeMap::new();
    for (folder, name) in records.iter().filter_map(|it| place_of(&absolute(it))) {
        folders.entry(folder).or_default().push(name);
    }
    let mut extractions = Vec::new();
    for (folder, names) in &folders {
        extractions.extend(Extraction::plan(folder, names, part, &run, &model)?);
    }
    if extractions.is_empty() {
        return Err(ExtractError::NoMatch(records.len()));
    }

    let verb = match transaction {
        Some(mut transaction) => {
            for extraction in &extractions {
                let staged = extraction.stage(&mut transaction);
                staged.map_err(DestinationError::Transaction)?;
            }
            let committed = transaction.commit();
            committed.map_err(DestinationError::Transaction)?;
            "Made"
        }
        None => "Would make",
    };
    for extraction in &extractions {
        writeln!(output, "{verb} {extraction}")?;
    }
    Ok(())
}

/// The entries from the first that is named to the last.
fn run_in(record: &Path, request: &Extract<'_>) -> Result<Vec<Interaction>, ExtractError> {
    let entries = Record::open(record)?.collect::<Result<Vec<_>, _>>()?;
    let position = |typed: &str| {
        let found = entries.iter().position(|it| it.id.is_named(typed));
        found.ok_or_else(|| ExtractError::NoStep(record.to_owned(), typed.to_owned()))
    };
    let first = position(request.first)?;
    let last = position(request.last)?;
    if last < first {
        let ids = [request.first, request.last].map(str::to_owned);
        return Err(ExtractError::Backwards(ids));
    }
    Ok(entries[first..=last].to_vec())
}

/// The folder that holds a record's `NAME.rec`, and that name.
fn place_of(record: &Path) -> Option<(PathBuf, String)> {
    let scenario = record.parent()?;
    let name = scenario.file_name()?.to_str()?.strip_suffix(".rec")?;
    Some((scenario.parent()?.to_owned(), name.to_owned()))
}

/// With no `..`, so that the names of its folders can be read off it. A link keeps its own name.
fn absolute(record: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path::absolute(record).unwrap_or_default().components() {
        if component == path::Component::ParentDir {
            plain.pop();
        } else {
            plain.push(component);
        }
    }
    plain
}
