//! Where the baseline and the answers of a record are, for one of its rows or for none.

use std::path::{Path, PathBuf};

use dacapo_store::{Row, RowFiles, answers, baselines, file_of_row};

#[derive(Clone, PartialEq, Eq)]
pub(super) struct SideFiles {
    pub(super) effects: PathBuf,
    pub(super) answers: PathBuf,
}

impl SideFiles {
    /// Those that a replay with this row reads.
    pub(super) fn of(record: &Path, row: Option<&Row>) -> Self {
        let shared = baselines::path_of(record);
        Self {
            effects: row.map(|row| row.own(&shared)).unwrap_or(shared),
            answers: answers::path_for(record, row),
        }
    }

    /// The record's, and those of each row that has any of its own. They need not all exist.
    pub(super) fn all(record: &Path) -> Vec<Self> {
        let shared = Self::of(record, None);
        let of_row = |row: String| Self {
            effects: file_of_row(&shared.effects, &row),
            answers: file_of_row(&shared.answers, &row),
        };
        let mut all: Vec<Self> = RowFiles::names(record).into_iter().map(of_row).collect();
        all.push(shared);
        all
    }
}
