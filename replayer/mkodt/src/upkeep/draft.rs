//! A record and its baseline, in memory.

use std::io::{self, Write};
use std::path::Path;
use std::{fmt, fs};

use dacapo_format::{Baseline, Edit, Editing, EntryKind, Id, Interaction, Reader, Source, Writer};
use dacapo_store::{Batch, NewFile, baselines};

use super::UpkeepError;

#[derive(Clone)]
pub(super) struct Draft {
    source: Source,
    pub(super) steps: Vec<Interaction>,
    pub(super) baseline: Option<Baseline>,
}

impl Draft {
    pub(super) fn read(record: &Path) -> Result<Self, UpkeepError> {
        let unreadable = |path: &Path, error: &dyn fmt::Display| {
            UpkeepError::Read(path.to_owned(), error.to_string())
        };
        let reader = Reader::open(record).map_err(|error| unreadable(record, &error))?;
        let (source, effects) = (reader.source().clone(), baselines::path_of(record));
        let is_journal = reader.is_journal();
        let mut steps: Vec<Interaction> = reader
            .collect::<Result<_, _>>()
            .map_err(|error| unreadable(record, &error))?;
        // A journal keeps no pictures to compare with.
        steps.retain(|step| !is_journal || step.kind() != EntryKind::CheckPicture);
        Ok(Self {
            source,
            steps,
            baseline: baselines::read_optional(&effects)
                .map_err(|error| unreadable(&effects, &error))?,
        })
    }

    /// The draft after an edit, and the steps that it changed or dropped. `None` if it changes nothing, or does not fit.
    pub(super) fn edited(&self, edit: &Edit) -> Option<(Self, Vec<Id>)> {
        let (mut editing, mut steps, mut changed) = (
            Editing::new(edit, self.baseline.clone(), dacapo_format::sentence),
            Vec::new(),
            Vec::new(),
        );
        for before in &self.steps {
            let after = editing.apply(before).ok()?;
            if after.as_ref().is_none_or(|after| !after.is_same(before)) {
                changed.push(before.id.clone());
            }
            steps.extend(after);
        }
        let baseline = editing.finish();
        (!changed.is_empty() || baseline != self.baseline).then(|| {
            (
                Self {
                    source: self.source.clone(),
                    steps,
                    baseline,
                },
                changed,
            )
        })
    }

    /// With only the steps that pass the test, which is given each one's place. The baseline is left as it is.
    pub(super) fn keeping(&self, test: impl Fn(usize, &Interaction) -> bool) -> Self {
        let steps = self
            .steps
            .iter()
            .enumerate()
            .filter(|(at, step)| test(*at, step))
            .map(|(_, step)| step.clone());
        Self {
            source: self.source.clone(),
            steps: steps.collect(),
            baseline: self.baseline.clone(),
        }
    }

    pub(super) fn without_baseline(&self) -> Self {
        Self {
            source: self.source.clone(),
            steps: self.steps.clone(),
            baseline: None,
        }
    }

    /// Replaces the record and its baseline together. A scratch copy is not waited for.
    pub(super) fn write(&self, record: &Path, is_scratch: bool) -> Result<(), UpkeepError> {
        let write = || {
            let mut writer = Writer::new(Vec::new(), &self.source).map_err(io::Error::other)?;
            self.steps
                .iter()
                .try_for_each(|step| writer.write(step))
                .map_err(io::Error::other)?;
            let baseline = self.baseline.as_ref().map(|baseline| {
                (
                    baselines::path_of(record),
                    baseline.to_string().into_bytes(),
                )
            });
            record.parent().map(fs::create_dir_all).transpose()?;
            if baseline.is_none() && baselines::path_beside(record).exists() {
                fs::remove_file(baselines::path_beside(record))?;
            }
            let mut batch = Batch::default();
            for (path, bytes) in baseline
                .into_iter()
                .chain([(record.to_owned(), writer.finish()?)])
            {
                if is_scratch {
                    fs::write(path, bytes)?;
                } else {
                    let mut file = NewFile::create(&path)?;
                    file.write_all(&bytes).and_then(|()| batch.add(file))?;
                }
            }
            batch.commit()
        };
        write().map_err(|error| UpkeepError::Write(record.to_owned(), error))
    }

    /// The steps as numbered sentences, each on a new line.
    pub(super) fn words(&self) -> String {
        const SHOWN: usize = 20;
        let lines = (1..).zip(&self.steps).take(SHOWN).map(|(number, step)| {
            format!(
                "\n  {number}. {}. [{}]",
                step.words(dacapo_format::sentence),
                step.id
            )
        });
        lines
            .chain(
                (self.steps.len() > SHOWN)
                    .then(|| format!("\n  and {} more", self.steps.len() - SHOWN)),
            )
            .collect()
    }
}
