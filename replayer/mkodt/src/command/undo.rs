//! `--undo`: bringing back what a capture, an update, a repair or an edit replaced.

use std::path::{Path, PathBuf};

use dacapo_store::{Undone, record_in};

use super::error::CommandError;
use super::plan::Selection;
use crate::runner::{Cancellation, Workspace, WorkspaceError};
use crate::suite::parts::parts_of;

/// Takes back the last command that changed a file.
pub(super) fn undo_last(
    typed: Option<&Path>,
    cancellation: &Cancellation,
) -> Result<Undone, CommandError> {
    let folder = match Workspace::find(typed) {
        Ok(workspace) => workspace.folder().to_owned(),
        // `recordtools` also edits records that are in no workspace.
        Err(WorkspaceError::NotFound(folder)) => folder,
        Err(error) => return Err(error.into()),
    };
    undo(&folder, None, cancellation)
}

/// Takes back the last command that changed any of these tests or their parts, for those alone.
pub(super) fn undo_selected(
    selection: Selection,
    cancellation: &Cancellation,
) -> Result<Undone, CommandError> {
    let workspace = Workspace::find(selection.workspace.as_deref())?;
    let mut records = Vec::new();
    for test in selection.tests_in(&workspace)? {
        let record = record_in(&test.record_folder());
        records.extend(parts_of(&test, &record));
        records.push(record);
    }
    undo(workspace.folder(), Some(&records), cancellation)
}

/// Ctrl-C stops it before the first file is replaced, or not at all.
fn undo(
    folder: &Path,
    records: Option<&[PathBuf]>,
    cancellation: &Cancellation,
) -> Result<Undone, CommandError> {
    let token = cancellation.clone();
    match dacapo_store::undo_cancelled_by(folder, records, move || token.is_cancelled()) {
        Ok(undone) => Ok(undone),
        Err(_) if cancellation.is_cancelled() => Err(CommandError::UndoInterrupted),
        Err(error) => Err(error.into()),
    }
}

pub(super) fn describe(undone: &Undone) -> String {
    let mut lines = vec![format!("## Undid {}.", undone.description)];
    for (verb, paths) in [("restored", &undone.restored), ("removed", &undone.removed)] {
        lines.extend(
            paths
                .iter()
                .map(|path| format!("  {verb} {}", path.display())),
        );
    }
    if let Some(kept) = &undone.kept {
        lines.push(format!("## What this replaced is in {}", kept.display()));
    }
    lines.join("\n")
}
