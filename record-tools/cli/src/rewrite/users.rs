//! The scenarios that an edit of a part leaves behind.

use std::path::{Path, PathBuf};

use dacapo_format::answers::Moment;
use dacapo_format::{Edit, Id};
use dacapo_store::parts::{Library, Users};
use dacapo_store::{SideFiles, answers, baselines, is_own_record, say_error};

use super::survey::Survey;

/// Warns of those that keep effects or answers of their own for the steps of a changed part.
///
/// Such entries follow only a rename that is made in that scenario too. `surveyed` are all the
/// records that the edit was tried on.
pub(super) fn warn_of_users(edit: &Edit, affected: &[Survey], surveyed: &[PathBuf]) {
    let changed = affected
        .iter()
        .filter(|it| it.changed > 0 && is_own_record(&it.record));
    let scenarios: Vec<&Path> = changed.filter_map(|it| it.record.parent()).collect();
    // A tree's records come folder by folder.
    for neighbours in scenarios.chunk_by(|one, other| one.parent() == other.parent()) {
        let folder = neighbours[0].with_file_name(".");
        let users = Users::in_folder(&folder);
        let library = Library::new(&folder);
        for part in neighbours.iter().filter_map(|it| it.file_stem()?.to_str()) {
            let mut names = users.of(part);
            names.retain(|name| {
                let record = library.record_of(name);
                let has_followed = edit.renames_nodes() && surveyed.contains(&record);
                !has_followed && has_entries_for(&record, part)
            });
            if !names.is_empty() {
                say_error!(
                    "recordtools: warning: these keep effects or answers of their own for steps \
                     of {part}, which have not followed: {}. If they now fail, run them with \
                     --update, or for answers with --live --update.",
                    Vec::from_iter(names).join(", ")
                );
            }
        }
    }
}

/// A file that cannot be read is left for a replay to report.
fn has_entries_for(record: &Path, part: &str) -> bool {
    let mut ids: Vec<Id> = Vec::new();
    for files in SideFiles::all(record) {
        let blocks = baselines::read(&files.effects).unwrap_or_default().blocks;
        ids.extend(blocks.into_iter().map(|block| block.id));
        let stored = answers::read_optional(&files.answers).ok().flatten();
        for exchange in stored.unwrap_or_default().exchanges {
            if let Moment::Step(id) = exchange.moment {
                ids.push(id);
            }
        }
    }
    ids.iter().any(|id| id.is_within(part))
}
