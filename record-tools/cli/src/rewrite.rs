//! One edit of a record or a whole tree: every record is checked, then every file written, then all are renamed.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dacapo_format::{
    Baseline, BaselineError, Batch, Edit, EditError, Editing, NewFile, RECORD_FILE, Scenario,
    Writer, events,
};

use crate::describe::show;
use crate::destination::{
    Destination, DestinationError, NewFolders, file_of, is_folder, must_be_new, unwritable,
};
use crate::sources::{self, Record, SourceError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum RewriteError {
    #[error("{0}; nothing was changed")]
    Source(#[from] SourceError),
    #[error("{}: {}; nothing was changed", .0.display(), .1)]
    Edit(PathBuf, EditError),
    #[error("{}: {}; nothing was changed", .0.display(), .1)]
    Baseline(PathBuf, BaselineError),
    #[error("the edit would leave no interaction in {}; nothing was changed", .0.display())]
    Emptied(PathBuf),
    #[error("the edit matches nothing, or changes nothing, in {0} record(s); nothing was written")]
    NoMatch(usize),
    #[error(transparent)]
    Destination(#[from] DestinationError),
    #[error("cannot print: {0}")]
    Print(#[from] io::Error),
}

/// What the edit does to one record.
struct Survey {
    record: PathBuf,
    changed: u64,
    /// The baseline's file, and whether it changes.
    baseline: Option<(PathBuf, bool)>,
}

impl Survey {
    fn is_affected(&self) -> bool {
        self.changed > 0 || self.baseline.as_ref().is_some_and(|(_, changes)| *changes)
    }
}

pub(crate) fn rewrite(
    edit: &Edit,
    source: &Path,
    destination: Destination<'_>,
    output: &mut impl Write,
) -> Result<(), RewriteError> {
    let (records, is_dry) = (
        sources::records(source)?,
        matches!(destination, Destination::Nowhere),
    );
    let mut surveys = Vec::new();
    for record in &records {
        surveys.push(survey(edit, record, is_dry.then_some(&mut *output))?);
    }
    surveys.retain(Survey::is_affected);
    if surveys.is_empty() {
        return Err(RewriteError::NoMatch(records.len()));
    }
    let mut stage = Stage {
        edit,
        batch: Batch::default(),
        written: HashSet::new(),
        folders: NewFolders::default(),
    };
    match destination {
        Destination::Nowhere => {}
        Destination::InPlace => surveys
            .iter()
            .try_for_each(|survey| stage.in_place(survey))?,
        Destination::New(new) => stage.copy(source, new, &surveys)?,
    }
    stage.batch.commit().map_err(unwritable(source))?;
    stage.folders.keep();
    let changed: u64 = surveys.iter().map(|survey| survey.changed).sum();
    let baselines = surveys
        .iter()
        .filter(|survey| matches!(survey.baseline, Some((_, true))))
        .count();
    let verb = if is_dry { "Would change" } else { "Changed" };
    Ok(writeln!(
        output,
        "{verb} {changed} interaction(s) and {baselines} baseline(s), in {} of {} record(s).",
        surveys.len(),
        records.len()
    )?)
}

fn read_baseline(path: &Path) -> Result<Option<Baseline>, RewriteError> {
    Baseline::read_optional(path).map_err(|error| RewriteError::Baseline(path.to_owned(), error))
}

fn survey(
    edit: &Edit,
    record: &Path,
    mut shown: Option<&mut impl Write>,
) -> Result<Survey, RewriteError> {
    let path = Baseline::of(record);
    let baseline = read_baseline(&path)?;
    let (mut editing, mut changed, mut left) = (Editing::new(edit, baseline.clone()), 0, 0);
    for before in Record::open(record)? {
        let before = before?;
        let after = editing
            .apply(&before)
            .map_err(|error| RewriteError::Edit(record.to_owned(), error))?;
        left += u64::from(after.is_some());
        if after.as_ref().is_some_and(|after| after.is_same(&before)) {
            continue;
        }
        changed += 1;
        if let Some(output) = &mut shown {
            if changed == 1 {
                writeln!(output, "{}:", record.display())?;
            }
            show('-', &before, output)?;
            after
                .iter()
                .try_for_each(|after| show('+', after, output))?;
        }
    }
    if left == 0 && changed > 0 {
        return Err(RewriteError::Emptied(record.to_owned()));
    }
    let changes = editing.finish() != baseline;
    if let (Some(output), true) = (shown, changes) {
        writeln!(output, "{} follows.", path.display())?;
    }
    Ok(Survey {
        record: record.to_owned(),
        changed,
        baseline: baseline.map(|_| (path, changes)),
    })
}

/// The files that have been written, and do not have their names yet. The folders are dropped last.
struct Stage<'a> {
    edit: &'a Edit,
    batch: Batch,
    written: HashSet<PathBuf>,
    folders: NewFolders,
}

impl Stage<'_> {
    fn in_place(&mut self, survey: &Survey) -> Result<(), RewriteError> {
        self.write(
            survey,
            &survey.record,
            survey
                .baseline
                .as_ref()
                .filter(|(_, changes)| *changes)
                .map(|(path, _)| &**path),
        )
    }

    /// A folder or a tree is copied whole, so that the copy replays.
    fn copy(&mut self, source: &Path, new: &Path, surveys: &[Survey]) -> Result<(), RewriteError> {
        let is_tree = source.is_dir()
            && (is_folder(new)
                || !new.ends_with(RECORD_FILE)
                || surveys[0].record != source.join(RECORD_FILE));
        must_be_new(&if is_tree {
            new.to_owned()
        } else {
            file_of(new)
        })?;
        let mirrored = |path: &Path| {
            path.strip_prefix(source)
                .ok()
                .filter(|_| is_tree)
                .map(|rest| new.join(rest))
        };
        // Listed first, as the copy may be within the source.
        let entries = if is_tree {
            sources::walk(source).collect()
        } else {
            Ok(Vec::new())
        }
        .map_err(SourceError::from)?;
        for survey in surveys {
            let record = mirrored(&survey.record).unwrap_or_else(|| file_of(new));
            let baseline = survey.baseline.as_ref().map(|_| Baseline::of(&record));
            baseline.as_deref().map(must_be_new).transpose()?;
            self.write(survey, &record, baseline.as_deref())?;
            if let (Some(from), Some(to)) = (
                Scenario::baselines_of(&survey.record),
                Scenario::baselines_of(&record),
            ) {
                self.copy_pictures(&survey.record, &from, &to)?;
            }
        }
        for entry in entries.iter().filter(|entry| !entry.file_type().is_dir()) {
            if let Some(path) = mirrored(entry.path()).filter(|path| !self.written.contains(path)) {
                self.copy_file(entry.path(), &path)?;
            }
        }
        Ok(())
    }

    /// `from` and `to` are the starts of the names of two scenarios' baselines.
    fn copy_pictures(&mut self, record: &Path, from: &Path, to: &Path) -> Result<(), RewriteError> {
        let checks = Record::open(record)?
            .flatten()
            .filter(|it| &*it.event == events::CHECK_PICTURE);
        let names =
            checks.filter_map(|it| Some(format!("{}.png", it.arguments().first()?.text()?)));
        for name in names.filter(|name| !name.contains(std::path::is_separator)) {
            let (from, to) = (
                from.with_added_extension(&name),
                to.with_added_extension(&name),
            );
            if from.exists() && !self.written.contains(&to) {
                must_be_new(&to)?;
                self.copy_file(&from, &to)?;
            }
        }
        Ok(())
    }

    fn copy_file(&mut self, from: &Path, to: &Path) -> Result<(), RewriteError> {
        self.file(to, |file| io::copy(&mut File::open(from)?, file).map(drop))
    }

    fn write(
        &mut self,
        survey: &Survey,
        to: &Path,
        baseline_to: Option<&Path>,
    ) -> Result<(), RewriteError> {
        let baseline = survey
            .baseline
            .as_ref()
            .filter(|_| baseline_to.is_some())
            .map(|(path, _)| read_baseline(path));
        let (mut editing, record) = (
            Editing::new(self.edit, baseline.transpose()?.flatten()),
            Record::open(&survey.record)?,
        );
        self.file(to, |file| {
            let mut writer = Writer::new(file, record.source()).map_err(io::Error::other)?;
            for before in record {
                let after = editing
                    .apply(&before.map_err(io::Error::other)?)
                    .map_err(io::Error::other)?;
                after
                    .iter()
                    .try_for_each(|after| writer.write(after))
                    .map_err(io::Error::other)?;
            }
            writer.finish().map(drop)
        })?;
        match (editing.finish(), baseline_to) {
            (Some(baseline), Some(path)) => self.file(path, |file| write!(file, "{baseline}")),
            _ => Ok(()),
        }
    }

    fn file(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut NewFile) -> io::Result<()>,
    ) -> Result<(), RewriteError> {
        let mut file = self
            .folders
            .make_for(path)
            .and_then(|()| NewFile::create(path))
            .map_err(unwritable(path))?;
        self.written.insert(path.to_owned());
        Ok(write(&mut file)
            .and_then(|()| self.batch.add(file))
            .map_err(unwritable(path))?)
    }
}
