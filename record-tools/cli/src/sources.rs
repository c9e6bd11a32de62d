//! Finding records, and reading them.

use std::fs::File;
use std::path::{Path, PathBuf};

use dacapo_format::{Interaction, RECORD_FILE, ReadError, Reader, Source, record_file};
use walkdir::{DirEntry, WalkDir};

#[derive(Debug, thiserror::Error)]
pub(crate) enum SourceError {
    #[error("{}: {}", .0.display(), .1)]
    Read(PathBuf, ReadError),
    #[error(transparent)]
    Walk(#[from] walkdir::Error),
    #[error("there is no {RECORD_FILE} in {} or below it", .0.display())]
    Nothing(PathBuf),
}

/// A record's interactions, with errors that name its file.
pub(crate) struct Record {
    path: PathBuf,
    reader: Reader<File>,
}

impl Record {
    pub(crate) fn open(file: &Path) -> Result<Self, SourceError> {
        let reader =
            Reader::open(file).map_err(|error| SourceError::Read(file.to_owned(), error))?;
        Ok(Self {
            path: file.to_owned(),
            reader,
        })
    }

    /// Opens a file, or a folder's, only once it is known to be sound to its end.
    pub(crate) fn verified(source: &Path) -> Result<Self, SourceError> {
        let file = record_file(source);
        Self::open(&file)?.try_for_each(|interaction| interaction.map(drop))?;
        Self::open(&file)
    }

    pub(crate) fn source(&self) -> &Source {
        self.reader.source()
    }
}

impl Iterator for Record {
    type Item = Result<Interaction, SourceError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(
            self.reader
                .next()?
                .map_err(|error| SourceError::Read(self.path.clone(), error)),
        )
    }
}

/// All that is in a tree, parents first and by name, but for what runs leave and for hidden folders such as `.git`.
pub(crate) fn walk(root: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_left_out = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() > 0 && entry.file_type().is_dir() && (is_hidden || is_output(entry))
    };
    WalkDir::new(root)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(move |entry| !is_left_out(entry))
}

fn is_output(entry: &DirEntry) -> bool {
    entry.file_name() == "Output" && entry.path().with_file_name("TestCases").is_dir()
}

/// The file itself, or every `capture.rec` in a tree.
pub(crate) fn records(source: &Path) -> Result<Vec<PathBuf>, SourceError> {
    if !source.is_dir() {
        return Ok(vec![source.to_owned()]);
    }
    let mut records = Vec::new();
    for entry in walk(source) {
        let entry = entry?;
        if entry.file_name() == RECORD_FILE && !entry.file_type().is_dir() {
            records.push(entry.into_path());
        }
    }
    if records.is_empty() {
        Err(SourceError::Nothing(source.to_owned()))
    } else {
        Ok(records)
    }
}
