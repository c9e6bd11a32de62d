//! The baselines and the answers that the rows of a test have, which follow an edit of their record
//! as its own do.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use dacapo_format::answers::Answers;
use dacapo_format::steps::Renamed;
use dacapo_format::{Baseline, Editing, Interaction};

use crate::files::Transaction;
use crate::row::{file_of_row, rows_beside};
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
        let mut names = rows_beside(&baselines::path_of(record));
        names.append(&mut rows_beside(&answers::path_of(record)));
        // A scenario's own name may have the mark in it.
        let scenario = record.parent().unwrap_or(record);
        names.retain(|name| !file_of_row(scenario, name).exists());
        names
    }

    /// Those of each such row, by their names.
    pub fn of(record: &Path) -> io::Result<Vec<Self>> {
        let shared_baseline = baselines::path_of(record);
        let shared_answers = answers::path_of(record);
        let mut rows = Vec::new();
        for name in Self::names(record) {
            let path = file_of_row(&shared_baseline, &name);
            let baseline = baselines::read_optional(&path).map_err(unusable(&path))?;
            let path = file_of_row(&shared_answers, &name);
            let answers = answers::read_optional(&path).map_err(unusable(&path))?;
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
            let file = |record| file_of_row(&baselines::path_of(record), &self.name);
            let bytes = baselines::revised(&file(earlier), &baseline.to_string())?;
            transaction.write(&file(record), &bytes)?;
            written.push(file(record));
        }
        if let Some(stored) = &mut self.answers {
            renamed.follow_in_answers(stored);
            let file = |record| file_of_row(&answers::path_of(record), &self.name);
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
