//! The baselines and the answers that the rows of a test have, which follow an edit of their record
//! as its own do.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use dacapo_format::answers::Answers;
use dacapo_format::steps::Renamed;
use dacapo_format::{Baseline, Editing, Interaction};

use crate::files::Transaction;
use crate::row::RowIndex;
use crate::side_files::{SideFiles, row_names};
use crate::{answers, baselines};

/// What one row has of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct RowFiles {
    /// The row's name.
    pub name: String,
    /// `None` if it has none.
    pub baseline: Option<Baseline>,
    /// `None` if it takes the record's.
    pub answers: Option<Answers>,
}

impl RowFiles {
    /// The names of the rows that have any file of their own. They need not be in the data any more.
    pub fn names(record: &Path) -> BTreeSet<String> {
        row_names(&mut RowIndex::default(), record)
    }

    /// Those of each such row, by their names.
    pub fn of(record: &Path, index: &mut RowIndex) -> io::Result<Vec<Self>> {
        let mut rows = Vec::new();
        for name in row_names(index, record) {
            let files = SideFiles::of_row(record, &name);
            let baseline =
                baselines::read_optional(&files.effects).map_err(unusable(&files.effects))?;
            let answers =
                answers::read_optional(&files.answers).map_err(unusable(&files.answers))?;
            rows.push(Self {
                name,
                baseline,
                answers,
            });
        }
        Ok(rows)
    }

    /// As they are after an edit of a record that has these steps, and these answers of its own.
    ///
    /// `start` begins that edit with a baseline.
    pub fn edited<'a>(
        &self,
        start: impl FnOnce(Option<Baseline>) -> Editing<'a>,
        steps: &[Interaction],
        shared: Option<&Answers>,
    ) -> io::Result<Self> {
        let stored = self.answers.as_ref().or(shared).cloned();
        let editing = start(self.baseline.clone()).with_answers(stored);
        let mut editing = editing.map_err(io::Error::other)?;
        for step in steps {
            editing.apply(step).map_err(io::Error::other)?;
        }
        let edited = editing.finish();
        Ok(Self {
            name: self.name.clone(),
            baseline: edited.baseline,
            answers: edited.answers.filter(|_| self.answers.is_some()),
        })
    }

    /// Makes them the files of `record`, whose steps have been `renamed`. They keep the comments of
    /// those of the record `earlier`. Gives the paths.
    pub fn stage(
        mut self,
        transaction: &mut Transaction<'_>,
        renamed: &Renamed,
        earlier: &Path,
        record: &Path,
    ) -> io::Result<Vec<PathBuf>> {
        let mut written = Vec::new();
        if let Some(baseline) = &mut self.baseline {
            renamed.follow_in_baseline(baseline);
            let file = |record| SideFiles::of_row(record, &self.name).effects;
            let bytes = baselines::revised(&file(earlier), &baseline.to_string())?;
            transaction.write(&file(record), &bytes)?;
            written.push(file(record));
        }
        if let Some(stored) = &mut self.answers {
            renamed.follow_in_answers(stored);
            let file = |record| SideFiles::of_row(record, &self.name).answers;
            let bytes = answers::revised(&file(earlier), stored.to_string().as_bytes())?;
            transaction.write(&file(record), &bytes)?;
            written.push(file(record));
        }
        Ok(written)
    }
}

fn unusable<E: std::fmt::Display>(path: &Path) -> impl FnOnce(E) -> io::Error {
    move |error| io::Error::other(format!("{}: {error}", path.display()))
}
