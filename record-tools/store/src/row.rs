//! The row of data that one run of a test is for.

use std::collections::{BTreeMap, BTreeSet, HashMap};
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

/// Which rows have files. It lists a folder once, as thousands of scenarios may share an `OutputRef`.
#[derive(Debug, Default)]
pub struct RowIndex(HashMap<PathBuf, Vec<String>>);

impl RowIndex {
    /// The names of the rows that have a file of any kind beside a scenario's `shared` one, which is
    /// its effects baseline or its answers.
    pub fn beside(&mut self, shared: &Path) -> BTreeSet<String> {
        let stem = shared.file_stem().unwrap_or_default().to_string_lossy();
        let start = format!("{stem}{ROW_MARK}");
        let folder = self.0.entry(shared.with_file_name("."));
        let mut rows = BTreeSet::new();
        for name in folder.or_insert_with_key(|folder| marked_names(folder)) {
            let parts = name.strip_prefix(&start).and_then(|it| it.split_once('.'));
            rows.extend(parts.map(|(row, _)| row.to_owned()));
        }
        rows
    }
}

/// The names in a folder that may be those of rows' files.
fn marked_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.filter_map(|it| it.file_name().into_string().ok());
    names.filter(|name| name.contains(ROW_MARK)).collect()
}

/// [`Row::own`], for the row of this name.
pub(crate) fn file_of_row(shared: &Path, row: &str) -> PathBuf {
    let mut name = shared.file_stem().unwrap_or_default().to_owned();
    name.push(format!("{ROW_MARK}{row}"));
    let own = shared.with_file_name(name);
    own.with_added_extension(shared.extension().unwrap_or_default())
}
