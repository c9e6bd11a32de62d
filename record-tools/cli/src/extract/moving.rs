//! Carrying a scenario's effects, answers and pictures over to the new names of its steps.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use dacapo_format::answers::Moment;
use dacapo_format::{Baseline, Id};
use dacapo_store::parts::{Expanded, PartError, Sharing, Whole, picture_baseline, picture_name};
use dacapo_store::{NewBaselines, answers, baselines};

/// One scenario, before and after. Both have the same steps at the same positions.
pub(super) struct Move {
    pub(super) old: Expanded,
    pub(super) new: Expanded,
}

impl Move {
    /// Adds its files to `files`, and those of a part that is open.
    pub(super) fn divide(
        &self,
        sharing: &mut Sharing,
        files: &mut NewBaselines,
    ) -> Result<(), PartError> {
        let path = baselines::path_of(self.old.record());
        let stored = answers::path_of(self.old.record());
        let answers = answers::read_optional(&stored);
        let answers = answers.map_err(|error| PartError::Answers(stored, error))?;
        let mut whole = self.renamed(Whole {
            effects: read(&path)?,
            answers: Some(answers.unwrap_or_default()),
            ..Whole::default()
        })?;
        for (old, new) in self.renamed_pictures() {
            if let Ok(png) = fs::read(picture_baseline(&self.picture(old), old)) {
                whole.pictures.insert(new.to_owned(), png);
            }
        }
        self.new.divide(whole, sharing, files)?;

        for row in baselines_of_rows(&path) {
            let whole = self.renamed(Whole {
                effects: read(&row)?,
                ..Whole::default()
            })?;
            let mut of_row = NewBaselines::default();
            self.new.divide(whole, sharing, &mut of_row)?;
            if let Some(own) = of_row.effects(&path) {
                files.add_effects(row, &own);
            }
        }
        Ok(())
    }

    /// The files of its pictures that no step names any more.
    pub(super) fn outdated_pictures(&self) -> Vec<PathBuf> {
        let kept: Vec<&str> = self.new.steps().iter().filter_map(picture_name).collect();
        let old_names = self.renamed_pictures().map(|(old, _)| old);
        let gone = old_names.filter(|name| !kept.contains(name));
        gone.map(|name| self.picture(name)).collect()
    }

    /// What is its own and what its parts have, under the new IDs.
    fn renamed(&self, own: Whole) -> Result<Whole, PartError> {
        let pairs = self.old.steps().iter().zip(self.new.steps());
        let new_ids: HashMap<&Id, &Id> = pairs.map(|(old, new)| (&old.id, &new.id)).collect();
        let rename = |id: &mut Id| {
            if let Some(new) = new_ids.get(id) {
                *id = (*new).clone();
            }
        };
        let mut whole = self.old.whole_of(own)?;
        for block in whole.effects.iter_mut().flat_map(|it| &mut it.blocks) {
            rename(&mut block.id);
        }
        for exchange in whole.answers.iter_mut().flat_map(|it| &mut it.exchanges) {
            if let Moment::Step(id) = &mut exchange.moment {
                rename(id);
            }
        }
        Ok(whole)
    }

    fn renamed_pictures(&self) -> impl Iterator<Item = (&str, &str)> {
        let old = self.old.steps().iter().filter_map(picture_name);
        let new = self.new.steps().iter().filter_map(picture_name);
        let is_plain = |name: &str| !name.contains(std::path::is_separator);
        old.zip(new)
            .filter(move |(old, new)| old != new && is_plain(old))
    }

    fn picture(&self, name: &str) -> PathBuf {
        baselines::path_of(self.old.record()).with_extension(format!("{name}.png"))
    }
}

fn read(path: &Path) -> Result<Option<Baseline>, PartError> {
    baselines::read_optional(path).map_err(|error| PartError::Baseline(path.to_owned(), error))
}

/// A test that runs once for each row of data has `<Name>@<row>.effects` for each.
fn baselines_of_rows(baseline: &Path) -> Vec<PathBuf> {
    let stem = baseline.file_stem().unwrap_or_default().to_string_lossy();
    let start = format!("{stem}@");
    let entries = baseline
        .parent()
        .into_iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten();
    let named = entries.filter(|it| it.file_name().to_string_lossy().starts_with(&start));
    let mut rows: Vec<PathBuf> = named.map(|entry| entry.path()).collect();
    rows.retain(|path| baselines::is_effects(path));
    rows.sort();
    rows
}
