//! The files of answers: where a record's is, and reading it.

use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};

use dacapo_format::answers::{Answers, AnswersError, AnswersReader};

use crate::files::Transaction;
use crate::row::Row;

const EXTENSION: &str = "answers";

/// The file beside a record: `capture.answers` for `capture.rec`.
pub fn path_of(record: &Path) -> PathBuf {
    record.with_extension(EXTENSION)
}

/// The file that a replay reads: that of its row if it has one, and else the record's.
pub fn path_for(record: &Path, row: Option<&Row>) -> PathBuf {
    let shared = path_of(record);
    let own = row.map(|row| row.own(&shared));
    own.filter(|own| own.exists()).unwrap_or(shared)
}

/// Whether a file holds answers, to judge by its name.
pub fn is_answers(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == EXTENSION)
}

/// Reads a whole file. `None` if there is none, as for an application that asks nothing.
pub fn read_optional(path: &Path) -> Result<Option<Answers>, AnswersError> {
    open(path)?.map(Answers::read).transpose()
}

/// The same, as a stream.
pub fn stream_optional(path: &Path) -> Result<Option<AnswersReader>, AnswersError> {
    open(path)?.map(AnswersReader::new).transpose()
}

/// The bytes for the file at `path`, if it is to say what `new` does.
///
/// It keeps its line ends. If it says the same already, it stays as a person has laid it out.
pub fn revised(path: &Path, new: &[u8]) -> io::Result<Vec<u8>> {
    let earlier = match fs::read(path) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(new.to_vec()),
        Err(error) => return Err(error),
    };
    let read = Answers::read(Cursor::new(earlier.clone()));
    if read.is_ok_and(|answers| answers.to_string().as_bytes() == new) {
        return Ok(earlier);
    }
    if earlier.ends_with(b"\r\n") {
        return Ok(String::from_utf8_lossy(new).replace('\n', "\r\n").into());
    }
    Ok(new.to_vec())
}

/// Leaves a record with no answers. A link is left a file that has none, as it would else dangle.
pub fn clear(transaction: &mut Transaction<'_>, path: &Path) -> io::Result<()> {
    if path.is_symlink() {
        return transaction.write(path, Answers::default().to_string().as_bytes());
    }
    transaction.remove(path)
}

fn open(path: &Path) -> Result<Option<File>, AnswersError> {
    match File::open(path) {
        Ok(file) => Ok(Some(file)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error.into()),
    }
}
