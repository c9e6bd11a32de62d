//! Where a path really leads, so that no link or `..` gets out of an authorised folder unseen.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// The path with links and `..` followed, in the letter case on disk. It need not exist.
pub fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    if let Ok(real) = fs::canonicalize(&absolute) {
        return real;
    }
    // Some of it does not exist yet, so it is followed one name at a time, as far as it does.
    let mut real = PathBuf::new();
    for component in absolute.components() {
        if component == Component::ParentDir {
            real.pop();
        } else {
            real = follow(real.join(component));
        }
    }
    real
}

/// An absolute path with no `..`. Links are left as they are, as far as that allows.
pub(crate) fn plain_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut plain = PathBuf::new();
    for component in absolute.components() {
        plain.push(component);
        if component == Component::ParentDir {
            plain = real_path(&plain);
        }
    }
    plain
}

/// Where the last name of a path leads, given that the names before it are real.
fn follow(path: PathBuf) -> PathBuf {
    if let Ok(real) = fs::canonicalize(&path) {
        return real;
    }
    // A link to a file that does not exist yet is still followed by a save.
    if let Some(folder) = path.parent()
        && let Ok(target) = fs::read_link(&path)
    {
        return without_parent_steps(&folder.join(target));
    }
    path
}

fn without_parent_steps(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(component);
        }
    }
    plain
}
