//! Where the baseline and the answers of a record are, for one of its rows or for none.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::row::{Row, RowIndex, file_of_row};
use crate::{answers, baselines};

/// The two files that go with a record. They need not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideFiles {
    /// The effects baseline. The pictures lie beside it.
    pub effects: PathBuf,
    /// The stored answers.
    pub answers: PathBuf,
}

impl SideFiles {
    /// Those that a replay with this row reads.
    pub fn of(record: &Path, row: Option<&Row>) -> Self {
        let shared = baselines::path_of(record);
        Self {
            effects: row.map(|row| row.own(&shared)).unwrap_or(shared),
            answers: answers::path_for(record, row),
        }
    }

    /// Those that the row of this name may have of its own.
    pub fn of_row(record: &Path, row: &str) -> Self {
        Self {
            effects: file_of_row(&baselines::path_of(record), row),
            answers: file_of_row(&answers::path_of(record), row),
        }
    }

    /// Those of each row that has any of its own.
    pub fn of_rows(record: &Path) -> Vec<Self> {
        let rows = row_names(&mut RowIndex::default(), record);
        rows.iter().map(|row| Self::of_row(record, row)).collect()
    }

    /// The same, and then the record's.
    pub fn all(record: &Path) -> Vec<Self> {
        let mut all = Self::of_rows(record);
        all.push(Self::of(record, None));
        all
    }
}

/// The names of a record's rows that have any file of their own.
pub(crate) fn row_names(index: &mut RowIndex, record: &Path) -> BTreeSet<String> {
    let mut names = index.beside(&baselines::path_of(record));
    names.append(&mut index.beside(&answers::path_of(record)));
    // A scenario's own name may have the mark in it.
    let scenario = record.parent().unwrap_or(record);
    names.retain(|name| !file_of_row(scenario, name).exists());
    names
}
