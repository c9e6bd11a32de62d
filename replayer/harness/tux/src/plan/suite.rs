//! A suite file, which has one module a line.

use std::ffi::OsString;
use std::path::Path;

use clap::{Args, Command};

use super::error::PlanError;
use super::flags::from_flags;
use super::part::Part;
use super::words;
use crate::arguments::Modules;

/// The parts in a suite. Its modules are looked for beside it first.
pub(crate) fn from_suite(path: &Path) -> Result<Vec<Part>, PlanError> {
    let text = dacapo_store::read_text(path).map_err(|error| PlanError::Read {
        path: path.to_owned(),
        error,
    })?;
    let folder = path.parent().unwrap_or(Path::new("."));

    let mut parts = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let on_this_line = |error| PlanError::Line {
            path: path.to_owned(),
            number: index + 1,
            error: Box::new(error),
        };
        parts.extend(from_line(line, folder).map_err(on_this_line)?);
    }
    Ok(parts)
}

/// The parts in one line of a suite.
pub(crate) fn from_line(line: &str, folder: &Path) -> Result<Vec<Part>, PlanError> {
    parse(words::split(line)?, folder)
}

pub(super) fn parse(words: Vec<OsString>, folder: &Path) -> Result<Vec<Part>, PlanError> {
    let command = Command::new("tux")
        .no_binary_name(true)
        .disable_help_flag(true);
    let matches = Modules::augment_args(command).try_get_matches_from(words)?;
    from_flags(&matches, folder)
}
