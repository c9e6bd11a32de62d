//! Which interactions use a path or a name, and which calls have a name.

use std::io::{self, Write};
use std::path::Path;

use dacapo_format::Interaction;
use dacapo_format::answers::Exchange;
use dacapo_store::say_error;
use dacapo_target::{Names, NodePath};
use regex::Regex;

use crate::answers;
use crate::sources::{self, Record, SourceError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum FindError {
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error("no interaction matches, in {0} record(s)")]
    NoMatch(usize),
    #[error("{0} record(s) could not be searched to the end")]
    Unreadable(usize),
    #[error("cannot print: {0}")]
    Print(#[from] io::Error),
}

/// What is looked for in a path.
pub(crate) enum Pattern {
    /// These names in a row.
    Path(Names),
    /// One name, as the application gave it or as a path spells it.
    Name(String),
    PathLike(Regex),
    NameLike(Regex),
}

impl Pattern {
    fn matches(&self, path: &NodePath) -> bool {
        match self {
            Self::Path(part) => part.is_in(path),
            Self::PathLike(regex) => regex.is_match(path.as_str()),
            Self::Name(wanted) => path.has_name(wanted),
            Self::NameLike(regex) => path.names().any(|name| regex.is_match(&name)),
        }
    }

    /// Whether it is a call, a stream or a reading with the name. A stream's items are too many.
    fn matches_exchange(&self, exchange: &Exchange) -> bool {
        let name = &*exchange.label.name;
        let has_name = match self {
            Self::Name(wanted) => name == wanted,
            Self::NameLike(regex) => regex.is_match(name),
            Self::Path(_) | Self::PathLike(_) => false,
        };
        has_name && exchange.verb.opener().is_none()
    }
}

/// A damaged record is named, and hides no match in the others.
pub(crate) fn find(
    pattern: &Pattern,
    source: &Path,
    output: &mut impl Write,
) -> Result<(), FindError> {
    let records = sources::records(source)?;
    let mut matches = 0;
    let mut unreadable = 0;
    for file in &records {
        match search(pattern, file, output) {
            Ok(count) => matches += count,
            Err(FindError::Source(error)) => {
                say_error!("recordtools: {error}");
                unreadable += 1;
            }
            Err(error) => return Err(error),
        }
    }
    if unreadable > 0 {
        return Err(FindError::Unreadable(unreadable));
    }
    if matches == 0 {
        return Err(FindError::NoMatch(records.len()));
    }
    Ok(())
}

/// Prints the matches in one record, and counts them.
fn search(pattern: &Pattern, file: &Path, output: &mut impl Write) -> Result<u64, FindError> {
    let mut record = Record::open(file)?;
    let mut interaction = Interaction::default();
    let mut matches = 0;
    while record.read_into(&mut interaction)? {
        if let Some(path) = interaction.paths().find(|path| pattern.matches(path)) {
            let Interaction { id, event, .. } = &interaction;
            writeln!(output, "{}: {id} {path} {event}", file.display())?;
            matches += 1;
        }
    }
    let stored = dacapo_store::answers::path_of(file);
    for exchange in answers::stream(file)? {
        let exchange = exchange?;
        if pattern.matches_exchange(&exchange) {
            let heading = exchange.heading();
            writeln!(output, "{}:{}: {heading}", stored.display(), exchange.line)?;
            matches += 1;
        }
    }
    Ok(matches)
}
