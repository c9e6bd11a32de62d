//! The baselines and the answers that name a changed step, and that no trial has used: those of the
//! scenario's other rows, and of the other scenarios that include a changed part.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use dacapo_format::steps::Renamed;
use dacapo_format::{Edit, Id};
use dacapo_store::parts::{Expanded, Library, Users};
use dacapo_store::{SideFiles, Transaction};

use super::{Revision, Whole};
use crate::upkeep::draft::Draft;
use crate::upkeep::error::{UpkeepError, cannot_write};

/// Lets them follow the `revisions` of `whole`, to which `edits` have led.
///
/// Another scenario follows only the new IDs. Whether the edits hold for it, its own replay must show.
pub(super) fn stage(
    whole: &Whole,
    edits: &[&Edit],
    revisions: &[Revision],
    transaction: &mut Transaction<'_>,
) -> Result<(), UpkeepError> {
    let is_revised = |file: &Path| {
        let mut revised = revisions.iter().map(|it| &it.files);
        revised.any(|it| it.effects == file || it.answers == file)
    };
    let mut follow = |record: &Expanded, own: &Draft, edits: &[&Edit]| {
        let renamed = renamed_in(record, revisions);
        for files in SideFiles::all(record.record()) {
            let old = own.with_side_files(&files)?;
            let edit = |draft: Draft, edit: &&Edit| draft.edited(edit).map_or(draft, |it| it.draft);
            let mut new = edits.iter().fold(old.clone(), edit).following(&renamed);
            if new.baseline == old.baseline || is_revised(&files.effects) {
                new.baseline = None;
            }
            if new.answers == old.answers || is_revised(&files.answers) {
                new.answers = None;
            }
            let staged = new.stage_side_files(transaction, &files);
            staged.map_err(cannot_write(record.record()))?;
        }
        Ok::<_, UpkeepError>(())
    };

    follow(&whole.expanded, &whole.own, edits)?;
    let mut library = Library::new(&whole.input_folder);
    for record in other_users(whole, revisions) {
        // One that cannot be read says so in its own replay.
        if let Ok(expanded) = library.read(&record) {
            follow(&expanded, &Draft::of_steps(Vec::new()), &[])?;
        }
    }
    Ok(())
}

/// The other records that include one whose lines get new IDs.
fn other_users(whole: &Whole, revisions: &[Revision]) -> BTreeSet<PathBuf> {
    let renamed = revisions.iter().filter(|it| !it.renamed.is_empty());
    let name_of = |it: &'_ Revision| Some(it.record.parent()?.file_stem()?.to_str()?.to_owned());
    let names: Vec<String> = renamed.filter_map(name_of).collect();
    if names.is_empty() {
        return BTreeSet::new();
    }
    let users = Users::in_folder(&whole.input_folder);
    let library = Library::new(&whole.input_folder);
    let users = names.iter().flat_map(|name| users.of(name));
    let records = users.map(|name| library.record_of(name));
    records.filter(|it| it != whole.expanded.record()).collect()
}

/// The new IDs of a record's steps and of its parts' steps, as that record knows them.
fn renamed_in(record: &Expanded, revisions: &[Revision]) -> Renamed {
    let mut renamed = Renamed::default();
    for (position, step) in record.steps().iter().enumerate() {
        let key = step.id.key();
        if let Some(origin) = record.origin(position)
            && let Some(revision) = revisions.iter().find(|it| it.record == origin.record)
            && let Some(labels) = key.strip_suffix(&*origin.id.key())
        {
            let mut inner = origin.id.clone();
            revision.renamed.follow(&mut inner);
            renamed.note(&step.id, Id::from(&*format!("{labels}{}", inner.key())));
        }
    }
    renamed
}
