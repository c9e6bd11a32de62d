//! Where a shrunk record, or one that an exploration has found, is kept.

use std::convert::Infallible;
use std::fs;
use std::path::{Path, PathBuf};

use dacapo_store::{locks, made};

use super::draft::Draft;
use super::error::UpkeepError;
use crate::run::context::Context;
use crate::run::event::Event;
use crate::suite::workspace::Test;

/// Writes `<Name>.<label>.rec` beside a test's outputs, and gives that folder.
///
/// If a user's folder has that name, it is `<Name>.<label>%run2.rec` and so on.
pub(super) fn keep(
    draft: &Draft,
    context: &Context<'_>,
    test: &Test,
    label: &str,
) -> Result<PathBuf, UpkeepError> {
    keep_as(draft, context, test, label, draft.file_name())
}

/// The same, in the form that the name of its `file` says.
pub(super) fn keep_as(
    draft: &Draft,
    context: &Context<'_>,
    test: &Test,
    label: &str,
    file: &str,
) -> Result<PathBuf, UpkeepError> {
    let folders = &context.config.folders;
    let place = |run: Option<&str>| match run {
        None => folders.beside_output(test, &format!("{label}.rec")),
        Some(run) => folders.beside_output(test, &format!("{label}%{run}.rec")),
    };
    let Ok(folder) = locks::first_free(|run| {
        let folder = place(run);
        let is_free = is_in_own_output(&folder, test) || made::is_free(&folder);
        Ok::<_, Infallible>(is_free.then_some(folder))
    });
    draft.write(&folder.join(file))?;
    if !is_in_own_output(&folder, test) {
        made::note(&folder);
    }

    let usual = place(None);
    if folder != usual {
        let text = format!(
            "{} is not as mkodt made it, and is left alone; the record is in {}",
            usual.display(),
            folder.display()
        );
        context.emit(Event::Warning {
            id: test.id(),
            text,
        });
    }
    Ok(folder)
}

/// All that is in a framework's `Output` is ours, unless a link leads out of it.
fn is_in_own_output(folder: &Path, test: &Test) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let has_link = folder.ancestors().take(2).any(Path::is_symlink)
        || entries.any(|entry| entry.path().is_symlink());
    folder.parent() == test.output_folder(None).parent() && !has_link
}
