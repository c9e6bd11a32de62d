//! Finding records, and reading them.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::{self, Path, PathBuf};

use dacapo_format::answers::AnswersError;
use dacapo_format::{Interaction, ReadError, Reader, Source};
use dacapo_store::{
    RECORD_FILE, STEPS_FILE, canonical, is_own_record, record_file, record_in, records,
};
use walkdir::{DirEntry, WalkDir};

/// The folder of a scenario, or of `InputData`, that an iced application's home is seeded from.
pub(crate) const HOME: &str = "home";

#[derive(Debug, thiserror::Error)]
pub(crate) enum SourceError {
    #[error("{}: {}", .0.display(), .1)]
    Read(PathBuf, ReadError),
    #[error("{}: {}", .0.display(), .1)]
    Answers(PathBuf, AnswersError),
    #[error(transparent)]
    Walk(#[from] walkdir::Error),
    #[error("there is no {RECORD_FILE} in {} or below it, and no {STEPS_FILE}", .0.display())]
    Nothing(PathBuf),
    #[error(transparent)]
    Recovery(io::Error),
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
        recover(source)?;
        let file = record_file(source);
        // A person who names one of two files may well be finding out which to keep.
        if source.is_dir() {
            verify_one_form(&file)?;
        }
        for interaction in Self::open(&file)? {
            interaction?;
        }
        Self::open(&file)
    }

    /// The file, even if it was opened by its folder.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn source(&self) -> &Source {
        self.reader.source()
    }

    /// As [`next`](Iterator::next), with no allocation. `false` at the end.
    pub(crate) fn read_into(&mut self, into: &mut Interaction) -> Result<bool, SourceError> {
        let read = self.reader.read_into(into);
        read.map_err(|error| SourceError::Read(self.path.clone(), error))
    }
}

impl Iterator for Record {
    type Item = Result<Interaction, SourceError>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = self.reader.next()?;
        Some(read.map_err(|error| SourceError::Read(self.path.clone(), error)))
    }
}

/// What is in a tree, parents first and by name.
pub(crate) fn walk(root: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    WalkDir::new(root)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_left_out(entry))
}

/// Whether it is a folder of what runs leave, or a hidden one such as `.git`.
fn is_left_out(entry: &DirEntry) -> bool {
    // The root was asked for by name, and may well be `.`.
    if entry.depth() == 0 || !entry.file_type().is_dir() {
        return false;
    }
    let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
    (is_hidden && !is_in_home(entry)) || is_output(entry)
}

/// Whether it is among the files that an iced application starts with, as `home/.config` is.
fn is_in_home(entry: &DirEntry) -> bool {
    let path = path::absolute(entry.path()).unwrap_or_default();
    let homes = path.ancestors().filter(|folder| folder.ends_with(HOME));
    let mut owners = homes.filter_map(Path::parent);
    owners.any(|owner| owner.ends_with("InputData") || record_in(owner).is_file())
}

/// The name alone is too common to go by.
fn is_output(entry: &DirEntry) -> bool {
    entry.file_name() == "Output" && entry.path().with_file_name("TestCases").is_dir()
}

/// Takes back an edit that was killed half way, so that nothing is read from half of it.
fn recover(source: &Path) -> Result<(), SourceError> {
    dacapo_store::recover(&record_file(source)).map_err(SourceError::Recovery)
}

fn verify_one_form(record: &Path) -> Result<(), SourceError> {
    records::verify_one_form(record).map_err(|error| SourceError::Read(record.to_owned(), error))
}

/// The file itself, or every scenario's record in a tree.
pub(crate) fn records(source: &Path) -> Result<Vec<PathBuf>, SourceError> {
    recover(source)?;
    if !source.is_dir() {
        return Ok(vec![source.to_owned()]);
    }
    let mut records = Vec::new();
    for entry in walk(source) {
        let entry = entry?;
        if is_own_record(entry.path()) && !entry.file_type().is_dir() {
            verify_one_form(entry.path())?;
            records.push(entry.into_path());
        }
    }
    if records.is_empty() {
        return Err(SourceError::Nothing(source.to_owned()));
    }
    Ok(records)
}

/// The names that these records of a tree also have there, in scenarios that are links.
///
/// Each such scenario has baselines of its own, which must follow an edit of the record.
pub(crate) fn aliases(source: &Path, records: &[PathBuf]) -> Vec<PathBuf> {
    let entries = walk(source).flatten();
    let links = entries.filter(|entry| entry.depth() > 0 && entry.path_is_symlink());
    let mut aliases: Vec<PathBuf> = links.map(|link| record_in(link.path())).collect();
    aliases.retain(|alias| alias.exists());
    if !aliases.is_empty() {
        let real: HashSet<PathBuf> = records.iter().flat_map(canonical).collect();
        aliases.retain(|alias| canonical(alias).is_ok_and(|it| real.contains(&it)));
    }
    aliases
}
