//! A scenario with its parts as one draft, and the way back to their files.
//!
//! Upkeep changes the one draft. Each change is then stored where its step is written, so a change
//! within a part is made to the part, once.

mod followers;
mod shares;

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use dacapo_format::answers::Answers;
use dacapo_format::steps::Renamed;
use dacapo_format::{Edit, Id, Interaction};
use dacapo_store::parts::{self, Expanded, Inclusion, Library, Sharing, Users};
use dacapo_store::{NewBaselines, Operation, SideFiles, Transaction, answers, baselines};

use self::shares::{do_the_same, inner_id, is_same_but_for_times, name_of, share_of};
use super::draft::Draft;
use super::error::{UpkeepError, cannot_read, cannot_write};
use super::exchanges::ByStep;
use super::{facts, steps};
use crate::run::config::Config;
use crate::suite::workspace::Test;

/// A record with the steps, the effects and the answers of its parts in their places.
pub(super) struct Whole {
    pub(super) expanded: Arc<Expanded>,
    pub(super) draft: Draft,
    /// What its own files hold.
    own: Draft,
    /// Where the baseline and the answers of that are.
    files: SideFiles,
    /// Where its parts are.
    input_folder: PathBuf,
    /// Finding out takes a look at every record there.
    is_part: OnceLock<bool>,
}

/// The files of one record, as they are and as they are to be.
struct Revision {
    record: PathBuf,
    files: SideFiles,
    old: Draft,
    new: Draft,
    /// What the IDs in `new` will become.
    renamed: Renamed,
}

/// Whose files a change may go to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Those of the record in which each step is written.
    WithParts,
    /// The scenario's, which gets as its own whatever a step does otherwise than in its part. Only
    /// the state at start-up, which is no step's, still goes to the part that it starts with.
    Own,
}

/// What the storing of one changed draft has gathered.
struct Storing {
    scope: Scope,
    library: Library,
    sharing: Sharing,
    /// A part's comes before that of whatever includes it.
    revisions: Vec<Revision>,
}

impl Whole {
    /// What a replay of this test reads, with its row if it has one.
    pub(super) fn of_test(config: &Config, test: &Test) -> Result<Self, UpkeepError> {
        let record = config.record_of(test);
        // Another record than the test's own has one baseline for all rows.
        let mut files = SideFiles::of(&record, test.row());
        if config.replay.record.is_some() {
            files.effects = baselines::path_of(&record);
        }
        Self::read(&record, files, &test.input_folder())
    }

    fn read(record: &Path, files: SideFiles, input_folder: &Path) -> Result<Self, UpkeepError> {
        let own = Draft::read_with(record, &files)?;
        let expanded = Library::new(input_folder).expand(record, &own.steps);
        let expanded = Arc::new(expanded.map_err(cannot_read(record))?);
        Self::of(expanded, own, files, input_folder)
    }

    fn of(
        expanded: Arc<Expanded>,
        own: Draft,
        files: SideFiles,
        input_folder: &Path,
    ) -> Result<Self, UpkeepError> {
        let mut draft = own.clone();
        if !expanded.inclusions().is_empty() {
            let record = expanded.record();
            draft.steps = expanded.steps().to_vec();
            let baseline = own.baseline.clone().map(|it| expanded.baseline(it));
            draft.baseline = baseline.transpose().map_err(cannot_read(record))?;
            let answers = expanded.answers(own.answers.as_deref().cloned().unwrap_or_default());
            let answers = answers.map_err(cannot_read(record))?;
            draft.answers = (answers != Answers::default()).then(|| Arc::new(answers));
        }
        Ok(Self {
            expanded,
            draft,
            own,
            files,
            input_folder: input_folder.to_owned(),
            is_part: OnceLock::new(),
        })
    }

    /// The highest number that an ID has in any of its files.
    pub(super) fn last_serial(&self) -> u64 {
        last_serial(&self.expanded)
    }

    /// Whether it includes a part, or is one.
    pub(super) fn shares_files(&self) -> bool {
        !self.expanded.inclusions().is_empty() || self.is_part()
    }

    /// Whether another record includes it.
    pub(super) fn is_part(&self) -> bool {
        *self.is_part.get_or_init(|| {
            let folder = self.expanded.record().parent();
            let name = folder.and_then(|it| it.file_stem()?.to_str());
            name.is_some_and(|name| !Users::in_folder(&self.input_folder).of(name).is_empty())
        })
    }

    /// Whether its files are no longer as they were read.
    pub(super) fn is_outdated(&self) -> bool {
        let present = Self::read(
            self.expanded.record(),
            self.files.clone(),
            &self.input_folder,
        );
        !present.is_ok_and(|present| present.draft.says_the_same(&self.draft))
    }

    /// Makes the files say what `changed` does, together with these pictures, and gives the records
    /// whose files have changed. Nothing changes if any of them has meanwhile.
    ///
    /// The files of its other rows follow the `edits` that have led to `changed`.
    pub(super) fn store(
        &self,
        changed: &Draft,
        edits: &[&Edit],
        pictures: &[(PathBuf, Vec<u8>)],
        scope: Scope,
        operation: &Operation,
    ) -> Result<Vec<PathBuf>, UpkeepError> {
        let mut storing = Storing {
            scope,
            library: Library::new(&self.input_folder),
            sharing: Sharing::default(),
            revisions: Vec::new(),
        };
        self.revise(changed, &mut storing)?;
        let mut revisions = storing.revisions;
        revisions.retain(|it| !it.new.says_the_same(&it.old));

        let record = self.expanded.record();
        let records: Vec<PathBuf> = revisions.iter().map(|it| it.record.clone()).collect();
        if records.is_empty() {
            return Ok(records);
        }
        let mut transaction =
            Transaction::begin(operation, &records).map_err(cannot_write(record))?;
        followers::stage(self, edits, &revisions, &mut transaction)?;
        for it in &revisions {
            it.new
                .stage_in_place_of(&it.old, &it.record, &it.files, &mut transaction)?;
        }
        for (path, png) in pictures {
            transaction.write(path, png).map_err(cannot_write(path))?;
        }
        transaction.commit().map_err(cannot_write(record))?;
        Ok(records)
    }

    /// Adds the revisions of its parts and its own, and gives the record as it then is.
    fn revise(&self, changed: &Draft, storing: &mut Storing) -> Result<Expanded, UpkeepError> {
        match storing.scope {
            Scope::WithParts => self.revise_parts(changed, storing)?,
            Scope::Own => self.revise_parts(&self.with_start_up_of(changed), storing)?,
        }
        let record = self.expanded.record();
        let mut new = changed.clone();
        if !self.expanded.inclusions().is_empty() {
            new.steps = self.entries(changed, &mut storing.library)?;
        }
        let expanded = storing.library.expand(record, &new.steps);
        let expanded = expanded.map_err(cannot_read(record))?;
        // A part's step has one ID, whatever it was called in a second use, or before it was reworded.
        let mut as_in_parts = Renamed::default();
        for (step, stored) in changed.steps.iter().zip(expanded.steps()) {
            as_in_parts.note(&step.id, stored.id.clone());
        }
        new = Draft {
            steps: new.steps.clone(),
            ..new.following(&as_in_parts)
        };
        self.keep_own_share(&expanded, &mut new, &mut storing.sharing)?;

        let renamed = new.renewal(record)?;
        let stored = new.following(&renamed);
        let pending = &mut storing.sharing.pending;
        if let Some(baseline) = &stored.baseline {
            pending.add_effects(baselines::path_of(record), baseline);
        }
        if let Some(answers) = &stored.answers {
            pending.add_answers(answers::path_of(record), answers);
        }
        if storing.revisions.iter().all(|it| it.record != record) {
            storing.revisions.push(Revision {
                record: record.to_owned(),
                files: self.files.clone(),
                old: self.own.clone(),
                new,
                renamed,
            });
        }
        let expanded = storing.library.expand(record, &stored.steps);
        expanded.map_err(cannot_read(record))
    }

    fn with_start_up_of(&self, changed: &Draft) -> Draft {
        let mut draft = self.draft.clone();
        if let (Some(old), Some(new)) = (&self.draft.baseline, &changed.baseline) {
            let ids = self.draft.steps.iter().map(|step| &step.id);
            draft.baseline = Some(facts::mixed(old, new, ids, Id::is_start_up));
        }
        draft
    }

    /// Where a part comes several times, its first use says what becomes of it.
    fn revise_parts(&self, changed: &Draft, storing: &mut Storing) -> Result<(), UpkeepError> {
        let mut first_uses: HashMap<&Path, Vec<Interaction>> = HashMap::new();
        for inclusion in self.expanded.inclusions() {
            let record = inclusion.part.record();
            let after = share_of(inclusion, changed);
            if let Some(first) = first_uses.get(record) {
                if !do_the_same(first, &after.steps) {
                    return Err(UpkeepError::UnequalUses(name_of(inclusion).to_owned()));
                }
                continue;
            }
            first_uses.insert(record, after.steps.clone());
            let before = share_of(inclusion, &self.draft);
            if is_same_but_for_times(&before, &after) {
                continue;
            }
            let files = SideFiles::of(record, None);
            let own = Draft::read_with(record, &files)?;
            let part = Self::of(inclusion.part.clone(), own, files, &self.input_folder)?;
            let revised = part.revise(&part.following(&before, after), storing)?;
            storing
                .library
                .insert(name_of(inclusion), Arc::new(revised));
        }
        Ok(())
    }

    /// This part, with the changes that a scenario has made to its share of it.
    ///
    /// What a step does differently in that scenario stays that scenario's own.
    fn following(&self, before: &Draft, after: Draft) -> Draft {
        let mut followed = self.draft.clone();
        if let (Some(before), Some(after_effects)) = (&before.baseline, &after.baseline) {
            let own = self.draft.baseline.clone().unwrap_or_default();
            let is_shared = |id: &Id| facts::of_step(&own, id) == facts::of_step(before, id);
            let is_changed =
                |id: &Id| facts::block_of(before, id) != facts::block_of(after_effects, id);
            let ids = after.steps.iter().map(|step| &step.id);
            let mixed = facts::mixed(&own, after_effects, ids, |id| {
                is_changed(id) && is_shared(id)
            });
            followed.baseline = Some(mixed);
        }
        let mut exchanges = ByStep::of(self.draft.answers.as_deref());
        let old = ByStep::of(before.answers.as_deref());
        for (id, new) in ByStep::of(after.answers.as_deref()).steps {
            if exchanges.at(&id) == old.at(&id) {
                exchanges.steps.insert(id, new);
            }
        }
        let new = ByStep::of(after.answers.as_deref());
        let is_emptied = |id: &Id| new.at(id).is_empty() && !old.at(id).is_empty();
        for step in after.steps.iter().filter(|step| is_emptied(&step.id)) {
            exchanges.steps.remove(&step.id);
        }
        followed.answers = exchanges.joined(&after.steps).map(Arc::new);
        followed.steps = after.steps;
        followed
    }

    /// What its own record holds of a changed whole. `library` has the parts as they will be.
    fn entries(
        &self,
        changed: &Draft,
        library: &mut Library,
    ) -> Result<Vec<Interaction>, UpkeepError> {
        let record = self.expanded.record();
        let inclusions = self.expanded.inclusions();
        let mut entries: Vec<Interaction> = Vec::new();
        let mut entered: Vec<&str> = Vec::new();
        let mut time_in_parts = 0;
        for step in &changed.steps {
            let Some(inclusion) = inclusions
                .iter()
                .find(|it| inner_id(it, &step.id).is_some())
            else {
                let time = step.time.map(|time| time.saturating_sub(time_in_parts));
                entries.push(Interaction {
                    time,
                    ..step.clone()
                });
                continue;
            };
            if entered.contains(&inclusion.label.as_str()) {
                continue;
            }
            entered.push(&inclusion.label);
            let mut entry = inclusion.entry.clone();
            let latest = entries.iter().rev().find_map(|it| it.time);
            entry.time = entry.time.map(|time| time.max(latest.unwrap_or(0)));
            entries.push(entry);
            let alone = library.starting_with(record, name_of(inclusion));
            time_in_parts += alone.map_err(cannot_read(record))?.duration();
        }
        Ok(entries)
    }

    /// Leaves of the baseline and the answers of a whole what its parts do not have.
    fn keep_own_share(
        &self,
        expanded: &Expanded,
        draft: &mut Draft,
        sharing: &mut Sharing,
    ) -> Result<(), UpkeepError> {
        let record = expanded.record();
        let effects_file = baselines::path_of(record);
        let answers_file = answers::path_of(record);
        if !expanded.inclusions().is_empty() {
            let whole = parts::Whole {
                effects: draft.baseline.take(),
                answers: Some(draft.answers.take().as_deref().cloned().unwrap_or_default()),
                ..parts::Whole::default()
            };
            let mut files = NewBaselines::default();
            let divided = expanded.divide(whole, sharing, &mut files);
            divided.map_err(cannot_read(record))?;
            draft.baseline = files.effects(&effects_file);
            let stored = files
                .bytes(&answers_file)
                .map(|it| Cursor::new(it.to_vec()));
            let stored = stored.map(Answers::read).transpose();
            draft.answers = stored.map_err(cannot_read(&answers_file))?.map(Arc::new);
        }
        // A file that is there must be emptied, or its old answers would stand.
        if self.own.answers.is_some() {
            draft.answers.get_or_insert_default();
        }
        Ok(())
    }
}

fn last_serial(record: &Expanded) -> u64 {
    let of_steps = record.steps().iter().filter_map(|it| steps::serial(&it.id));
    let of_part =
        |it: &Inclusion| last_serial(&it.part).max(steps::serial(&it.entry.id).unwrap_or(0));
    let of_parts = record.inclusions().iter().map(of_part);
    of_steps.chain(of_parts).max().unwrap_or(0)
}
