//! The files of effects baselines: where a record's is, and reading and replacing it.

use std::io;
use std::path::{Path, PathBuf};

use dacapo_format::{Baseline, ParseBaselineError};

use crate::new_file::NewFile;
use crate::scenario::Scenario;
use crate::text_file;

const EXTENSION: &str = "effects";

/// Why a baseline cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum BaselineError {
    #[error(transparent)]
    Parse(#[from] ParseBaselineError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Where the baseline of a record is: `OutputRef/<Name>.effects` for a scenario's own, and else
/// [beside it](path_beside).
pub fn path_of(record: &Path) -> PathBuf {
    match Scenario::baselines_of(record) {
        Some(stem) => stem.with_added_extension(EXTENSION),
        None => path_beside(record),
    }
}

/// Where the baseline of a record is, when that is not a scenario's own: `new.effects` for
/// `new.rec`.
pub fn path_beside(record: &Path) -> PathBuf {
    record.with_extension(EXTENSION)
}

/// Reads a file.
pub fn read(path: &Path) -> Result<Baseline, BaselineError> {
    Ok(text_file::read_text(path)?.parse()?)
}

/// `None` if there is no such file.
pub fn read_optional(path: &Path) -> Result<Option<Baseline>, BaselineError> {
    match text_file::read_optional(path)? {
        Some(text) => Ok(Some(text.parse()?)),
        None => Ok(None),
    }
}

/// Replaces the file.
pub fn write(baseline: &Baseline, path: &Path) -> io::Result<()> {
    NewFile::replace(path, baseline.to_string().as_bytes())
}
