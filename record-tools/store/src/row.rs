//! The row of data that one run of a test is for.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// The variable in which `mkodt` passes a [`Row`], as JSON.
pub const ROW_VARIABLE: &str = "DACAPO_ROW";
/// Parts a row's name from its scenario's, in the name of a file.
pub(crate) const ROW_MARK: char = '@';

/// One row of the file that `SetOdtParam Data=` names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// What its case is called. It is safe in a file's name, and has no dot.
    pub name: String,
    /// Each cell, by its heading.
    pub cells: BTreeMap<String, String>,
}

impl Row {
    /// What the names of its files start with, in the place of its scenario's name.
    pub fn stem(&self, scenario: &str) -> String {
        format!("{scenario}{ROW_MARK}{}", self.name)
    }

    /// The row's own version of a scenario's file: `Search@oak.effects` for `Search.effects`.
    pub fn own(&self, file: &Path) -> PathBuf {
        file_of_row(file, &self.name)
    }
}

/// The names of the rows that have a file of any kind beside a scenario's `shared` one, which is its
/// effects baseline or its answers.
pub fn rows_beside(shared: &Path) -> BTreeSet<String> {
    let stem = shared.file_stem().unwrap_or_default().to_string_lossy();
    let start = format!("{stem}{ROW_MARK}");
    let entries = fs::read_dir(shared.with_file_name("."));
    let mut rows = BTreeSet::new();
    for entry in entries.into_iter().flatten().flatten() {
        let name = entry.file_name();
        let parts = name
            .to_str()
            .and_then(|it| it.strip_prefix(&start)?.split_once('.'));
        rows.extend(parts.map(|(row, _)| row.to_owned()));
    }
    rows
}

/// [`Row::own`], for the row of this name.
pub fn file_of_row(shared: &Path, row: &str) -> PathBuf {
    let mut name = shared.file_stem().unwrap_or_default().to_owned();
    name.push(format!("{ROW_MARK}{row}"));
    let own = shared.with_file_name(name);
    own.with_added_extension(shared.extension().unwrap_or_default())
}
