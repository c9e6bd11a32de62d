//! Where a path really leads, so that no link or `..` gets out of an authorised folder unseen.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

/// As [`fs::canonicalize`], but on Windows without the `\\?\` that it puts first.
///
/// After that prefix a `/` is no separator, so `"$ADL_ODT_IN/a"` would name no file. The standard
/// library adds it by itself where a path is too long.
pub fn canonical(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let real = fs::canonicalize(path)?;
    let plain = real.to_str().and_then(without_verbatim_prefix);
    Ok(plain.map_or(real, PathBuf::from))
}

/// `None` unless it has that prefix, and means the same without.
fn without_verbatim_prefix(path: &str) -> Option<String> {
    let rest = path.strip_prefix(r"\\?\")?;
    if let Some(share) = rest.strip_prefix(r"UNC\") {
        return Some(format!(r"\\{share}"));
    }
    let has_drive = rest.get(1..3) == Some(r":\");
    has_drive.then(|| rest.to_owned())
}

/// The path with links and `..` followed, in the letter case on disk. It need not exist.
pub fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    if let Ok(real) = canonical(&absolute) {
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
    if let Ok(real) = canonical(&path) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drive_and_a_share_lose_the_verbatim_prefix_and_a_volume_keeps_it() {
        for (path, plain) in [
            (r"\\?\C:\a", Some(r"C:\a")),
            (r"\\?\UNC\host\share", Some(r"\\host\share")),
            (r"\\?\Volume{1}\a", None),
            ("/a", None),
        ] {
            assert_eq!(without_verbatim_prefix(path).as_deref(), plain);
        }
    }
}
