//! A record and its baseline, in memory.

use std::path::Path;
use std::{fs, io};

use dacapo_format::{
    Baseline, Edit, Editing, EntryKind, Id, Interaction, Reader, Source, Writer, events,
};
use dacapo_store::{Operation, Transaction, baselines};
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

    /// Replaces a test's record and its baseline together, unless they are no longer `original`.
    pub(super) fn replace(
        &self,
        record: &Path,
        original: &Self,
        operation: &Operation,
    ) -> Result<(), UpkeepError> {
        let transaction = Transaction::begin(operation, &[record]).map_err(cannot_write(record))?;
        let present = Self::read(record)?;
        // Two tests may share their files by links, and the other's repair has then been made.
        let is_expected = |is_same: fn(&Self, &Self) -> bool| {
            is_same(&present, original) || is_same(&present, self)
        };
        let has_same_baseline = |one: &Self, other: &Self| one.baseline == other.baseline;
        if !is_expected(Self::has_same_steps) || !is_expected(has_same_baseline) {
            return Err(UpkeepError::Changed(record.to_owned()));
        }
        self.commit(transaction, record)
            .map_err(cannot_write(record))
    }

    fn has_same_steps(&self, other: &Self) -> bool {
        let mut pairs = self.steps.iter().zip(&other.steps);
        self.steps.len() == other.steps.len() && pairs.all(|(one, other)| one.is_same(other))
    }

    /// Writes a record among a test's outputs, in place of one that an earlier run left.
    pub(super) fn write(&self, record: &Path) -> Result<(), UpkeepError> {
        let operation = Operation::unkept();
        let written = Transaction::begin(&operation, &[record]).and_then(|mut transaction| {
            // An earlier draft's baseline would be taken for this one's.
            if self.baseline.is_none() {
                transaction.remove(&baselines::path_beside(record))?;
            }
            self.commit(transaction, record)
        });
        written.map_err(cannot_write(record))
    }

    fn commit(&self, mut transaction: Transaction<'_>, record: &Path) -> io::Result<()> {
        if let Some(baseline) = &self.baseline {
            let path = baselines::path_of(record);
            transaction.write(&path, &baselines::revised(&path, &baseline.to_string())?)?;
        }
        transaction.write(record, &self.record_bytes()?)?;
        transaction.commit().map(drop)
    }

    /// Writes a copy for one trial, which is not worth waiting for the disk.
    pub(super) fn write_scratch(&self, record: &Path) -> Result<(), UpkeepError> {
        self.overwrite(record).map_err(cannot_write(record))
    }

    fn overwrite(&self, record: &Path) -> io::Result<()> {
        let beside = baselines::path_beside(record);
        match &self.baseline {
            Some(baseline) => fs::write(beside, baseline.to_string())?,
            None if beside.exists() => fs::remove_file(beside)?,
            None => {}
        }
        fs::write(record, self.record_bytes()?)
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
