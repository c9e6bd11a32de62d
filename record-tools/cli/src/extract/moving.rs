//! Carrying a scenario's effects, answers and pictures over to the new names of its steps.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use dacapo_format::Id;
use dacapo_format::answers::Moment;
use dacapo_store::parts::{
    Expanded, PartError, Sharing, Whole, picture_baseline, picture_beside, picture_name,
};
use dacapo_store::{NewBaselines, SideFiles, answers, baselines};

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
        let record = self.old.record();
        let mut own = self.read(&SideFiles::of(record, None))?;
        own.answers.get_or_insert_default();
        self.new.divide(self.renamed(own)?, sharing, files)?;

        for of_row in SideFiles::of_rows(record) {
            let whole = self.renamed(self.read(&of_row)?)?;
            self.new.divide_beside(whole, &of_row, sharing, files)?;
        }
        Ok(())
    }

    /// The files of its pictures, and of its rows' pictures, that no step names any more.
    pub(super) fn outdated_pictures(&self) -> Vec<PathBuf> {
        let kept: Vec<&str> = self.new.steps().iter().filter_map(picture_name).collect();
        let old_names = self.renamed_pictures().map(|(old, _)| old);
        let all = SideFiles::all(self.old.record());
        let mut files = Vec::new();
        for name in old_names.filter(|name| !kept.contains(name)) {
            files.extend(all.iter().map(|it| picture_beside(&it.effects, name)));
        }
        files
    }

    /// What these two files hold, and the pictures beside the first that get new names.
    fn read(&self, files: &SideFiles) -> Result<Whole, PartError> {
        let (effects, stored) = (&files.effects, &files.answers);
        let baseline = baselines::read_optional(effects);
        let answers = answers::read_optional(stored);
        let mut own = Whole {
            effects: baseline.map_err(|error| PartError::Baseline(effects.to_owned(), error))?,
            answers: answers.map_err(|error| PartError::Answers(stored.to_owned(), error))?,
            ..Whole::default()
        };
        for (old, new) in self.renamed_pictures() {
            if let Ok(png) = fs::read(picture_baseline(&picture_beside(effects, old), old)) {
                own.pictures.insert(new.to_owned(), png);
            }
        }
        Ok(own)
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
}
