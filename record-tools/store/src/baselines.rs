//! The files of effects baselines: where a record's is, and reading and revising it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo_format::{Baseline, ParseBaselineError, decode_text, with_comments_of};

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

/// Whether a baseline's file holds effects, and not a picture.
pub fn is_effects(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == EXTENSION)
}

/// The bytes for a baseline with this text, which follows the one at `earlier`, if there is one.
///
/// It has that one's comments and line ends. If the two say the same, it is that one as it is.
pub fn revised(earlier: &Path, text: &str) -> io::Result<Vec<u8>> {
    let bytes = match fs::read(earlier) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(text.into()),
        Err(error) => return Err(error),
    };
    let earlier = decode_text(bytes.as_slice());
    let is_readable = earlier.is_ok();
    let earlier = earlier.unwrap_or_else(|_| decode_mixed(&bytes));
    if is_readable && says_the_same(&earlier, text) {
        return Ok(bytes);
    }
    let mut text = with_comments_of(&earlier, text);
    if bytes.ends_with(b"\r\n") {
        text = text.replace('\n', "\r\n");
    }
    Ok(text.into())
}

/// UTF-8, in which an editor has written a comment in Latin-1.
fn decode_mixed(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| char::from(*byte)));
    }
    text
}

fn says_the_same(one: &str, other: &str) -> bool {
    one == other
        || one
            .parse::<Baseline>()
            .is_ok_and(|one| other.parse() == Ok(one))
}
