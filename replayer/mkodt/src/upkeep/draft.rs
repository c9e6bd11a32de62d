//! A record and its baseline, in memory.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dacapo_format::{
    Baseline, Edit, Editing, EntryKind, Id, Interaction, Reader, Source, Writer, events,
};
use dacapo_store::{Batch, NewFile, baselines};
use dacapo_target::NodePath;

use super::error::{UpkeepError, cannot_read, cannot_write};

/// So many steps are put into words.
const SHOWN_STEPS: usize = 20;

#[derive(Clone)]
pub(super) struct Draft {
    pub(super) source: Source,
    pub(super) steps: Vec<Interaction>,
    pub(super) baseline: Option<Baseline>,
}

impl Draft {
    pub(super) fn read(record: &Path) -> Result<Self, UpkeepError> {
        let reader = Reader::open(record).map_err(cannot_read(record))?;
        let source = reader.source().clone();
        let is_journal = reader.is_journal();
        let steps: Result<Vec<Interaction>, _> = reader.collect();
        let mut steps = steps.map_err(cannot_read(record))?;
        if is_journal {
            // A journal keeps no pictures to compare with.
            steps.retain(|step| step.kind() != EntryKind::CheckPicture);
        }
        let effects = baselines::path_of(record);
        let baseline = baselines::read_optional(&effects).map_err(cannot_read(&effects))?;
        Ok(Self {
            source,
            steps,
            baseline,
        })
    }

    /// The draft after an edit, and the steps that it changed or dropped. `None` if it changes
    /// nothing, or does not fit.
    pub(super) fn edited(&self, edit: &Edit) -> Option<(Self, Vec<Id>)> {
        let mut editing = Editing::new(edit, self.baseline.clone(), dacapo_model::sentence);
        let mut steps = Vec::new();
        let mut changed = Vec::new();
        for before in &self.steps {
            let after = editing.apply(before).ok()?;
            if after.as_ref().is_none_or(|after| !after.is_same(before)) {
                changed.push(before.id.clone());
            }
            steps.extend(after);
        }
        let baseline = editing.finish();
        if changed.is_empty() && baseline == self.baseline {
            return None;
        }
        let edited = Self {
            source: self.source.clone(),
            steps,
            baseline,
        };
        Some((edited, changed))
    }

    /// With only the steps that `is_kept` allows, which is given each one's index too. The baseline
    /// is left as it is.
    pub(super) fn keeping(&self, is_kept: impl Fn(usize, &Interaction) -> bool) -> Self {
        let mut steps = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            if is_kept(index, step) {
                steps.push(step.clone());
            }
        }
        Self {
            source: self.source.clone(),
            steps,
            baseline: self.baseline.clone(),
        }
    }

    /// Puts in the place of each of these steps an entry that only lets its time pass.
    ///
    /// If a step were left out, a timer that fires before it would show its effects at the next.
    pub(super) fn wait_instead_of(&mut self, is_meant: impl Fn(&Interaction) -> bool) {
        let root = NodePath::root();
        for step in self.steps.iter_mut().filter(|step| is_meant(step)) {
            let mut wait = Interaction::new(step.id.clone(), root.as_str(), events::CLOCK);
            wait.time = step.time;
            *step = wait;
        }
    }

    pub(super) fn without_baseline(&self) -> Self {
        Self {
            source: self.source.clone(),
            steps: self.steps.clone(),
            baseline: None,
        }
    }

    /// Replaces the record and its baseline together.
    pub(super) fn write(&self, record: &Path) -> Result<(), UpkeepError> {
        self.write_with(record, replace_together)
            .map_err(cannot_write(record))
    }

    /// Writes a copy for one trial, which is not worth waiting for the disk.
    pub(super) fn write_scratch(&self, record: &Path) -> Result<(), UpkeepError> {
        self.write_with(record, overwrite)
            .map_err(cannot_write(record))
    }

    fn write_with(&self, record: &Path, write: fn(Files) -> io::Result<()>) -> io::Result<()> {
        let mut files = Files::new();
        if let Some(baseline) = &self.baseline {
            files.push((
                baselines::path_of(record),
                baseline.to_string().into_bytes(),
            ));
        }
        files.push((record.to_owned(), self.record_bytes()?));

        if let Some(folder) = record.parent() {
            fs::create_dir_all(folder)?;
        }
        // An earlier draft's baseline would be taken for this one's.
        let beside = baselines::path_beside(record);
        if self.baseline.is_none() && beside.exists() {
            fs::remove_file(beside)?;
        }
        write(files)
    }

    fn record_bytes(&self) -> io::Result<Vec<u8>> {
        let mut writer = Writer::new(Vec::new(), &self.source).map_err(io::Error::other)?;
        for step in &self.steps {
            writer.write(step).map_err(io::Error::other)?;
        }
        writer.finish()
    }

    /// The steps as numbered sentences, each on a new line.
    pub(super) fn words(&self) -> String {
        let mut text = String::new();
        for (number, step) in (1..=SHOWN_STEPS).zip(&self.steps) {
            text += &format!(
                "\n  {number}. {}. [{}]",
                step.words(dacapo_model::sentence),
                step.id
            );
        }
        if self.steps.len() > SHOWN_STEPS {
            text += &format!("\n  and {} more", self.steps.len() - SHOWN_STEPS);
        }
        text
    }
}

/// Each file's path and content.
type Files = Vec<(PathBuf, Vec<u8>)>;

fn replace_together(files: Files) -> io::Result<()> {
    let mut batch = Batch::default();
    for (path, bytes) in files {
        let mut file = NewFile::create(&path)?;
        file.write_all(&bytes)?;
        batch.add(file)?;
    }
    batch.commit()
}

fn overwrite(files: Files) -> io::Result<()> {
    for (path, bytes) in files {
        fs::write(path, bytes)?;
    }
    Ok(())
}
