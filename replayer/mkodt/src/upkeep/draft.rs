//! A record with its baseline and its answers, in memory.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use dacapo_format::answers::Answers;
use dacapo_format::steps::{Ids, Renamed, Rewritten, StepsFile};
use dacapo_format::{
    Baseline, Edit, Editing, EntryKind, Fate, Id, Interaction, Pruning, Reader, Source, events,
};
use dacapo_store::{
    Operation, RECORD_FILE, STEPS_FILE, SideFiles, Transaction, answers, baselines, other_form,
    records,
};
use dacapo_target::NodePath;

use super::error::{UpkeepError, cannot_read, cannot_write};

/// So many steps are put into words.
const SHOWN_STEPS: usize = 20;

#[derive(Clone)]
pub(super) struct Draft {
    pub(super) source: Source,
    pub(super) steps: Vec<Interaction>,
    pub(super) baseline: Option<Baseline>,
    pub(super) answers: Option<Arc<Answers>>,
    /// The text that it was read from, with a person's comments. `None` for a binary record.
    pub(super) layout: Option<Arc<StepsFile>>,
}

/// A draft after an edit.
pub(super) struct EditedDraft {
    pub(super) draft: Draft,
    /// The steps that were changed or dropped.
    pub(super) changed: Vec<Id>,
    /// Those that opened the message boxes whose answers were dropped.
    pub(super) openers: Vec<Id>,
}

impl Draft {
    pub(super) fn read(record: &Path) -> Result<Self, UpkeepError> {
        Self::read_with(record, &SideFiles::of(record, None))
    }

    pub(super) fn read_with(record: &Path, files: &SideFiles) -> Result<Self, UpkeepError> {
        let reader = Reader::open(record).map_err(cannot_read(record))?;
        let source = reader.source().clone();
        let is_journal = reader.is_journal();
        let steps: Result<Vec<Interaction>, _> = reader.collect();
        let mut steps = steps.map_err(cannot_read(record))?;
        if is_journal {
            // A journal keeps no pictures to compare with.
            steps.retain(|step| step.kind() != EntryKind::CheckPicture);
        }
        let layout = records::read_layout(record).map_err(cannot_read(record))?;
        let draft = Self {
            layout: layout.map(Arc::new),
            source,
            ..Self::of_steps(steps)
        };
        draft.with_side_files(files)
    }

    /// The same steps, with the baseline and the answers in these files.
    pub(super) fn with_side_files(&self, files: &SideFiles) -> Result<Self, UpkeepError> {
        let baseline = baselines::read_optional(&files.effects);
        let answers = answers::read_optional(&files.answers);
        Ok(Self {
            baseline: baseline.map_err(cannot_read(&files.effects))?,
            answers: answers.map_err(cannot_read(&files.answers))?.map(Arc::new),
            ..self.clone()
        })
    }

    /// With no baseline and no answers.
    pub(super) fn of_steps(steps: Vec<Interaction>) -> Self {
        Self {
            source: Source::default(),
            steps,
            layout: None,
            baseline: None,
            answers: None,
        }
    }

    /// `None` if the edit changes nothing, or does not fit.
    pub(super) fn edited(&self, edit: &Edit) -> Option<EditedDraft> {
        let editing = Editing::new(edit, self.baseline.clone(), dacapo_model::sentence);
        let mut editing = editing
            .with_answers(self.answers.as_deref().cloned())
            .ok()?;
        let mut steps = Vec::new();
        let mut changed = Vec::new();
        for before in &self.steps {
            let after = editing.apply(before).ok()?;
            if after.as_ref().is_none_or(|after| !after.is_same(before)) {
                changed.push(before.id.clone());
            }
            steps.extend(after);
        }
        let edited = editing.finish();
        if changed.is_empty() && edited.baseline == self.baseline {
            return None;
        }
        let draft = Self {
            source: self.source.clone(),
            layout: self.layout.clone(),
            steps,
            baseline: edited.baseline,
            answers: edited.answers.map(Arc::new),
        };
        Some(EditedDraft {
            draft,
            changed,
            openers: edited.openers,
        })
    }

    /// With only the steps that `is_kept` allows, which is given each one's index too, and their
    /// answers. An arrival goes with its call. The baseline is left as it is.
    pub(super) fn keeping(&self, is_kept: impl Fn(usize, &Interaction) -> bool) -> Self {
        self.pruned(self.steps.len(), is_kept)
    }

    /// With only so many steps from the start.
    pub(super) fn up_to(&self, count: usize) -> Self {
        self.pruned(count, |_, _| true)
    }

    fn pruned(&self, count: usize, is_kept: impl Fn(usize, &Interaction) -> bool) -> Self {
        let mut pruning = self.answers.as_deref().cloned().map(Pruning::new);
        let mut steps = Vec::new();
        for (index, step) in self.steps.iter().enumerate().take(count) {
            let mut stays = is_kept(index, step);
            if let Some(pruning) = &mut pruning {
                stays = pruning.step(&step.id, if stays { Fate::Kept } else { Fate::Dropped });
            }
            if stays {
                steps.push(step.clone());
            }
        }
        if count < self.steps.len()
            && let Some(pruning) = &mut pruning
        {
            pruning.drop_rest();
        }
        Self {
            source: self.source.clone(),
            layout: self.layout.clone(),
            steps,
            baseline: self.baseline.clone(),
            answers: pruning.map(|pruning| Arc::new(pruning.finish().0)),
        }
    }

    /// Puts in the place of each of these steps an entry that only lets its time pass.
    ///
    /// If a step were left out, a timer that fires before it would show its effects at the next.
    ///
    /// What an input asked is still expected, as its effects are, so a replay notices that it is
    /// not asked. But an arrival takes along what it delivered: an answer with no entry to arrive
    /// at would fail the replay, whatever the application does.
    pub(super) fn wait_instead_of(&mut self, is_meant: impl Fn(&Interaction) -> bool) {
        let rest = self.keeping(|_, step| !(is_meant(step) && self.delivers_at(step)));
        self.answers = rest.answers;
        let mut kept = rest.steps.iter().peekable();
        let root = NodePath::root();
        for step in &mut self.steps {
            let is_gone = kept.next_if(|it| it.id == step.id).is_none();
            if is_gone || is_meant(step) {
                let mut wait = Interaction::new(step.id.clone(), root.as_str(), events::CLOCK);
                wait.time = step.time;
                *step = wait;
            }
        }
    }

    /// Whether an answer or an item may arrive at the step. A job may have become a call.
    fn delivers_at(&self, step: &Interaction) -> bool {
        self.answers.is_some() && (step.arrival().is_some() || step.ends_job())
    }

    /// The messages that the baseline has for a step of an iced application.
    pub(super) fn sent_at(&self, step: &Interaction) -> Option<String> {
        let mut blocks = self.baseline.as_ref()?.blocks.iter();
        blocks.find(|block| block.id == step.id)?.sent()
    }

    pub(super) fn without_baseline(&self) -> Self {
        Self {
            source: self.source.clone(),
            layout: self.layout.clone(),
            steps: self.steps.clone(),
            baseline: None,
            answers: self.answers.clone(),
        }
    }

    /// Has a transaction replace a record, its baseline and its answers, unless they are not
    /// `original`.
    pub(super) fn stage_in_place_of(
        &self,
        original: &Self,
        record: &Path,
        files: &SideFiles,
        transaction: &mut Transaction<'_>,
    ) -> Result<(), UpkeepError> {
        let present = Self::read_with(record, files)?;
        // Two tests may share their files by links, and the other's repair has then been made.
        let is_expected = |is_same: fn(&Self, &Self) -> bool| {
            is_same(&present, original) || is_same(&present, self)
        };
        let has_same_baseline = |one: &Self, other: &Self| one.baseline == other.baseline;
        let has_same_answers = |one: &Self, other: &Self| one.answers == other.answers;
        if !is_expected(Self::has_same_steps)
            || !is_expected(has_same_baseline)
            || !is_expected(has_same_answers)
        {
            return Err(UpkeepError::Changed(record.to_owned()));
        }
        let mut draft = self.clone();
        if present.has_same_steps(original) {
            // A comment may have been saved meanwhile.
            draft.layout = present.layout;
        }
        draft
            .stage(transaction, record, files)
            .map_err(cannot_write(record))
    }

    /// Whether it has the same steps, effects and answers.
    pub(super) fn says_the_same(&self, other: &Self) -> bool {
        self.has_same_steps(other)
            && self.baseline == other.baseline
            && self.answers == other.answers
    }

    fn has_same_steps(&self, other: &Self) -> bool {
        let mut pairs = self.steps.iter().zip(&other.steps);
        self.steps.len() == other.steps.len() && pairs.all(|(one, other)| one.is_same(other))
    }

    /// Writes a record among a test's outputs, in place of one that an earlier run left.
    pub(super) fn write(&self, record: &Path) -> Result<(), UpkeepError> {
        let operation = Operation::unkept();
        let written = Transaction::begin(&operation, &[record]).and_then(|mut transaction| {
            // An earlier draft's baseline or answers would be taken for this one's.
            if self.baseline.is_none() {
                transaction.remove(&baselines::path_beside(record))?;
            }
            if self.answers.is_none() {
                transaction.remove(&answers::path_of(record))?;
            }
            self.stage(&mut transaction, record, &SideFiles::of(record, None))?;
            transaction.commit().map(drop)
        });
        written.map_err(cannot_write(record))
    }

    fn stage(
        &self,
        transaction: &mut Transaction<'_>,
        record: &Path,
        files: &SideFiles,
    ) -> io::Result<()> {
        let Rewritten { bytes, renamed } = self.encode(record, Ids::Renewed)?;
        self.following(&renamed)
            .stage_side_files(transaction, files)?;
        records::stage_bytes(transaction, record, &bytes)
    }

    /// Has a transaction write its baseline and its answers, if it has any.
    pub(super) fn stage_side_files(
        &self,
        transaction: &mut Transaction<'_>,
        files: &SideFiles,
    ) -> io::Result<()> {
        if let Some(baseline) = &self.baseline {
            let bytes = baselines::revised(&files.effects, &baseline.to_string())?;
            transaction.write(&files.effects, &bytes)?;
        }
        if let Some(stored) = &self.answers {
            let bytes = answers::revised(&files.answers, stored.to_string().as_bytes())?;
            transaction.write(&files.answers, &bytes)?;
        }
        Ok(())
    }

    /// The IDs that its hand-written lines will get from their words, once it is stored.
    pub(super) fn renewal(&self, record: &Path) -> Result<Renamed, UpkeepError> {
        let rewritten = self.encode(record, Ids::Renewed);
        Ok(rewritten.map_err(cannot_write(record))?.renamed)
    }

    /// With the new IDs in its steps, its baseline and its answers.
    pub(super) fn following(&self, renamed: &Renamed) -> Self {
        let mut draft = self.clone();
        for step in &mut draft.steps {
            renamed.follow(&mut step.id);
        }
        if let Some(baseline) = &mut draft.baseline {
            renamed.follow_in_baseline(baseline);
        }
        if let Some(stored) = &mut draft.answers {
            renamed.follow_in_answers(Arc::make_mut(stored));
        }
        draft
    }

    /// The name of its file in a folder, which says its form.
    pub(super) fn file_name(&self) -> &'static str {
        // A binary record may include a text that has cells.
        let has_cells = self.steps.iter().any(|step| !step.cells.is_empty());
        if self.layout.is_some() || has_cells {
            STEPS_FILE
        } else {
            RECORD_FILE
        }
    }

    /// Writes a copy for one trial, which is not worth waiting for the disk.
    pub(super) fn write_scratch(&self, record: &Path) -> Result<(), UpkeepError> {
        self.overwrite(record).map_err(cannot_write(record))
    }

    fn overwrite(&self, record: &Path) -> io::Result<()> {
        write_or_remove(&baselines::path_beside(record), self.baseline.as_ref())?;
        write_or_remove(&answers::path_of(record), self.answers.as_ref())?;
        if let Some(other) = other_form(record) {
            write_or_remove(&other, None::<&str>)?;
        }
        // A trial's failure must name the step as the draft knows it.
        fs::write(record, self.encode(record, Ids::Pinned)?.bytes)
    }

    fn encode(&self, record: &Path, ids: Ids) -> io::Result<Rewritten> {
        records::encode(
            record,
            self.layout.as_deref(),
            &self.source,
            &self.steps,
            ids,
        )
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

/// With no content, what an earlier trial left there is removed.
fn write_or_remove(scratch: &Path, content: Option<impl Display>) -> io::Result<()> {
    match content {
        Some(content) => fs::write(scratch, content.to_string()),
        None if scratch.exists() => fs::remove_file(scratch),
        None => Ok(()),
    }
}
