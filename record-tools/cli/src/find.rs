//! Which interactions use a path or a name.

use std::io::{self, Write};
use std::path::Path;

use dacapo_format::Names;
use regex::Regex;

use crate::arguments::{Arguments, usage};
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

pub(crate) enum Pattern {
    Path(Names),
    Name(String),
    PathLike(Regex),
    NameLike(Regex),
}

impl Pattern {
    /// Exits with a usage error if it makes no sense.
    pub(crate) fn of(arguments: &Arguments) -> Option<Self> {
        let regex = |text: &str| Regex::new(text).unwrap_or_else(|error| usage(error));
        Some(
            match (&arguments.find_path, &arguments.find_cmd, arguments.regex) {
                (Some(path), _, false) => {
                    Self::Path(path.parse().unwrap_or_else(|error| usage(error)))
                }
                (Some(path), _, true) => Self::PathLike(regex(path)),
                (_, Some(name), false) => Self::Name(name.clone()),
                (_, Some(name), true) => Self::NameLike(regex(name)),
                _ => return None,
            },
        )
    }

    fn matches(&self, path: &str) -> bool {
        let mut names = path.split_terminator('/');
        match self {
            Self::Path(part) => part.is_in(path),
            Self::PathLike(regex) => regex.is_match(path),
            Self::Name(wanted) => names.any(|name| {
                name == wanted || name.contains('%') && Names::unescape(name) == *wanted
            }),
            Self::NameLike(regex) => names.any(|name| regex.is_match(&Names::unescape(name))),
        }
    }
}

/// A damaged record is named, and hides no match in the others.
pub(crate) fn find(
    pattern: &Pattern,
    source: &Path,
    output: &mut impl Write,
) -> Result<(), FindError> {
    let (records, mut has_matched, mut unreadable) = (sources::records(source)?, false, 0);
    for file in &records {
        let mut search = || {
            for it in Record::open(file)? {
                let it = it?;
                if let Some(path) = it.paths().find(|path| pattern.matches(path)) {
                    writeln!(output, "{}: {} {path} {}", file.display(), it.id, it.event)?;
                    has_matched = true;
                }
            }
            Ok(())
        };
        match search() {
            Err(FindError::Source(error)) => {
                eprintln!("recordtools: {error}");
                unreadable += 1;
            }
            searched => searched?,
        }
    }
    match (unreadable, has_matched) {
        (0, true) => Ok(()),
        (0, false) => Err(FindError::NoMatch(records.len())),
        _ => Err(FindError::Unreadable(unreadable)),
    }
}
