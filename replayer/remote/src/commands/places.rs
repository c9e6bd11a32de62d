//! Names for a run's outputs, under which they replace nothing of a user's.

use std::fs;
use std::path::{Path, PathBuf};

use dacapo_store::{NewFile, locks, made};

/// The usual name or else, with a warning, one such as `app.run2.log` or `Output.run2`.
pub(super) fn free_place(
    usual: &Path,
    is_free: impl Fn(&Path) -> bool,
) -> (PathBuf, Option<String>) {
    if is_free(usual) {
        return (usual.to_owned(), None);
    }
    let extension = usual.extension().unwrap_or_default();
    let mut others =
        locks::run_names().map(|run| usual.with_extension(run).with_added_extension(extension));
    let other = others.find(|it| is_free(it)).expect("the names never end");
    let warning = format!(
        "{} may be yours, so it is left as it is, and this run writes to {}",
        usual.display(),
        other.display()
    );
    (other, Some(warning))
}

pub(super) fn is_free_log(log: &Path) -> bool {
    // An empty file, a pipe or a device has nothing to lose.
    let is_empty = fs::metadata(log).is_ok_and(|found| !found.is_dir() && found.len() == 0);
    is_empty || NewFile::is_stream(log) || made::is_free(log)
}

/// Tells where an output of the first release has been moved to.
pub(super) fn set_aside_warning(path: &Path) -> String {
    format!("an earlier run's output is now {}", path.display())
}
