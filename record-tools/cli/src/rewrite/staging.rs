//! Writing the files of an edit, none of which takes its name until all are whole.

use std::collections::HashSet;
use std::error::Error;
use std::io::Write;
use std::path::{self, Path, PathBuf};

use dacapo_format::steps::{Ids, Renamed, is_steps_file};
use dacapo_format::{Edit, Editing, Writer};
use dacapo_store::parts::{picture_beside, picture_name, steps_of};
use dacapo_store::{
    STEPS_FILE, Scenario, SideFiles, StagedFile, Transaction, baselines, is_own_record, record_in,
    records,
};

use super::error::RewriteError;
use super::survey::{Survey, read_baseline, start_editing};
use crate::answers;
use crate::destination::{DestinationError, file_of, is_folder, must_be_new, unwritable};
use crate::sources::{self, HOME, Record, SourceError};

/// The files that have been written, and do not have their names yet.
pub(super) struct Staging<'a> {
    edit: &'a Edit,
    transaction: Transaction<'a>,
    /// The names that they will take.
    staged: HashSet<PathBuf>,
}

impl<'a> Staging<'a> {
    pub(super) fn new(edit: &'a Edit, transaction: Transaction<'a>) -> Self {
        Self {
            edit,
            transaction,
            staged: HashSet::new(),
        }
    }

    /// Gives every file its name.
    pub(super) fn commit(self) -> Result<(), DestinationError> {
        let committed = self.transaction.commit();
        committed.map(drop).map_err(DestinationError::Transaction)
    }

    pub(super) fn in_place(&mut self, surveys: &[Survey]) -> Result<(), RewriteError> {
        for survey in surveys {
            self.stage_edited(survey, &survey.record, survey.changed_baseline())?;
        }
        Ok(())
    }

    /// A folder or a tree is copied whole, so that the copy replays. There is a survey at least.
    pub(super) fn copy(
        &mut self,
        source: &Path,
        new: &Path,
        surveys: &[Survey],
    ) -> Result<(), RewriteError> {
        // `X.rec -d Y.rec/capture.rec` asks for the scenario's record, and not for its folder.
        let wants_only_record =
            !is_folder(new) && is_own_record(new) && surveys[0].record == record_in(source);
        if source.is_dir() && !wants_only_record {
            return self.copy_tree(source, new, surveys);
        }
        let record = if is_folder(new) && is_steps_file(source) {
            new.join(STEPS_FILE)
        } else {
            file_of(new)
        };
        must_be_new(&record)?;
        for survey in surveys {
            self.copy_scenario(survey, &record)?;
            self.copy_home(&survey.record, &record)?;
        }
        Ok(())
    }

    /// A copy that is the record of another scenario must start with the same files.
    fn copy_home(&mut self, record: &Path, new_record: &Path) -> Result<(), RewriteError> {
        let home = record.with_file_name(HOME);
        let new_home = new_record.with_file_name(HOME);
        // One that is there already is the user's choice.
        if !home.is_dir() || !is_own_record(new_record) || new_home.exists() {
            return Ok(());
        }
        let entries: Result<Vec<_>, _> = sources::walk(&home).collect();
        for entry in entries.map_err(SourceError::from)? {
            if let Ok(relative) = entry.path().strip_prefix(&home)
                && !entry.file_type().is_dir()
            {
                self.copy_file(entry.path(), &new_home.join(relative))?;
            }
        }
        Ok(())
    }

    fn copy_tree(
        &mut self,
        source: &Path,
        new: &Path,
        surveys: &[Survey],
    ) -> Result<(), RewriteError> {
        must_be_new(new)?;
        let in_copy = |path: &Path| {
            let relative = path.strip_prefix(source);
            new.join(relative.expect("a walk stays below its root"))
        };
        // Listed first, as the copy may be within the source.
        let entries: Result<Vec<_>, _> = sources::walk(source).collect();
        let entries = entries.map_err(SourceError::from)?;
        for survey in surveys {
            self.copy_scenario(survey, &in_copy(&survey.record))?;
        }
        for entry in entries {
            let copy = in_copy(entry.path());
            if !entry.file_type().is_dir() && !self.staged.contains(&copy) {
                self.copy_file(entry.path(), &copy)?;
            }
        }
        Ok(())
    }

    /// The edited record, with its answers and the baselines, which may lie outside its folder.
    fn copy_scenario(&mut self, survey: &Survey, record: &Path) -> Result<(), RewriteError> {
        answers::must_be_new(record)?;
        for row in &survey.rows {
            let files = SideFiles::of_row(record, &row.name);
            must_be_new(&files.effects)?;
            must_be_new(&files.answers)?;
        }
        if survey.baseline.is_some() {
            let baseline = baselines::path_of(record);
            must_be_new(&baseline)?;
            self.stage_edited(survey, record, Some(&baseline))?;
        } else {
            self.stage_edited(survey, record, None)?;
        }
        if Scenario::baselines_of(&survey.record).is_some()
            && Scenario::baselines_of(record).is_some()
        {
            let (old, new) = (
                baselines::path_of(&survey.record),
                baselines::path_of(record),
            );
            self.copy_pictures(&survey.record, &old, &new)?;
            for row in &survey.rows {
                let old = SideFiles::of_row(&survey.record, &row.name).effects;
                let new = SideFiles::of_row(record, &row.name).effects;
                self.copy_pictures(&survey.record, &old, &new)?;
            }
        }
        Ok(())
    }

    /// Copies those beside one effects baseline to their places beside another.
    fn copy_pictures(&mut self, record: &Path, old: &Path, new: &Path) -> Result<(), RewriteError> {
        // It may have one of its own for a picture of a part.
        for step in steps_of(record) {
            // A name with a separator would lead out of the baselines' folder.
            let name = picture_name(&step).filter(|it| !it.contains(path::is_separator));
            let Some(name) = name else {
                continue;
            };
            let (picture, copy) = (picture_beside(old, name), picture_beside(new, name));
            if picture.exists() && !self.staged.contains(&copy) {
                must_be_new(&copy)?;
                self.copy_file(&picture, &copy)?;
            }
        }
        Ok(())
    }

    fn copy_file(&mut self, from: &Path, to: &Path) -> Result<(), RewriteError> {
        self.staged.insert(to.to_owned());
        let copied = self.transaction.copy(from, to);
        Ok(copied.map_err(DestinationError::Transaction)?)
    }

    /// Makes the edit again, this time into files. With no `new_baseline`, none is written.
    fn stage_edited(
        &mut self,
        survey: &Survey,
        new_record: &Path,
        new_baseline: Option<&Path>,
    ) -> Result<(), RewriteError> {
        // It is read even if it stays as it is, since it tells which step opened a message box.
        let baseline = match &survey.baseline {
            Some(path) => read_baseline(path)?,
            None => None,
        };
        let mut editing = start_editing(self.edit, &survey.record, baseline)?;
        let record = Record::open(&survey.record)?;
        let renamed = if is_steps_file(new_record) {
            self.stage(new_record, |file| {
                write_edited_text(record, &mut editing, file)
            })?
        } else {
            self.stage(new_record, |file| write_edited(record, &mut editing, file))?;
            Renamed::default()
        };
        for row in survey.rows.iter().cloned() {
            let staged = row.stage(&mut self.transaction, &renamed, &survey.record, new_record);
            let paths = staged.map_err(DestinationError::Transaction)?;
            self.staged.extend(paths);
        }
        let edited = editing.finish();
        let stays =
            new_record == survey.record && edited.answer_changes.is_empty() && renamed.is_empty();
        if !stays && let Some(mut new) = edited.answers {
            renamed.follow_in_answers(&mut new);
            answers::write(&mut self.transaction, &new, &survey.record, new_record)?;
            self.staged
                .insert(dacapo_store::answers::path_of(new_record));
        }
        if let Some(path) = new_baseline
            && let Some(earlier) = &survey.baseline
            && let Some(mut baseline) = edited.baseline
        {
            renamed.follow_in_baseline(&mut baseline);
            let text = baseline.to_string();
            self.stage(path, |file| {
                file.write_all(&baselines::revised(earlier, &text)?)
            })?;
        }
        Ok(())
    }

    fn stage<T, E: Into<Box<dyn Error + Send + Sync>>>(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut StagedFile<'_>) -> Result<T, E>,
    ) -> Result<T, RewriteError> {
        let mut file = self.transaction.create(path).map_err(unwritable(path))?;
        self.staged.insert(path.to_owned());
        let written = write(&mut file).map_err(unwritable(path))?;
        self.transaction.add(file).map_err(unwritable(path))?;
        Ok(written)
    }
}

fn write_edited(
    record: Record,
    editing: &mut Editing<'_>,
    file: &mut impl Write,
) -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut writer = Writer::new(file, record.source())?;
    for before in record {
        if let Some(after) = editing.apply(&before?)? {
            writer.write(&after)?;
        }
    }
    writer.finish()?;
    Ok(())
}

/// Unlike a binary record, a text is held in memory, as its comments must find their places.
fn write_edited_text(
    record: Record,
    editing: &mut Editing<'_>,
    file: &mut impl Write,
) -> Result<Renamed, Box<dyn Error + Send + Sync>> {
    let layout = records::read_layout(record.path())?.unwrap_or_default();
    let source = record.source().clone();
    let mut steps = Vec::new();
    for before in record {
        steps.extend(editing.apply(&before?)?);
    }
    let text = layout.rewrite(&source, &steps, Ids::Renewed)?;
    file.write_all(&text.bytes)?;
    Ok(text.renamed)
}
