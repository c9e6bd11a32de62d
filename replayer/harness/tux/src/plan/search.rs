//! Finding a module's file from the name that a person gave.

use std::env;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};

use dacapo_store::canonical;

/// Those of every system, so that a suite written on one runs on another.
const LIBRARY_EXTENSIONS: [&str; 3] = ["dll", "so", "dylib"];

/// In `first_folder`, beside `tux`, or on the `PATH`. `mine` and `mine.dll` both find `libmine.so`.
///
/// A backslash is tried as itself, then as Windows' separator, and then as a needless escape.
pub(super) fn find(given: &Path, first_folder: &Path) -> Option<PathBuf> {
    let respelt = |backslash| {
        let text = given.to_str().filter(|text| text.contains('\\'))?;
        find_as_spelt(text.replace('\\', backslash).as_ref(), first_folder)
    };
    find_as_spelt(given, first_folder)
        .or_else(|| respelt("/"))
        .or_else(|| respelt(""))
}

fn find_as_spelt(given: &Path, first_folder: &Path) -> Option<PathBuf> {
    let native_names = native_names(given)?;
    for folder in folders(first_folder) {
        let mut candidates = Vec::new();
        // A program on the PATH that has the bare name is no module.
        if has_library_extension(given) || folder == first_folder {
            candidates.push(folder.join(given));
        }
        candidates.extend(native_names.iter().map(|name| folder.join(name)));

        for candidate in candidates {
            if candidate.is_file()
                && let Ok(path) = canonical(&candidate)
            {
                return Some(path);
            }
        }
    }
    None
}

fn has_library_extension(path: &Path) -> bool {
    let Some(extension) = path.extension() else {
        return false;
    };
    LIBRARY_EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

/// The path as this system would name such a library, with its prefix and without.
fn native_names(given: &Path) -> Option<[PathBuf; 2]> {
    let stem = if has_library_extension(given) {
        given.file_stem()?
    } else {
        given.file_name()?
    };
    let stem = stem.to_string_lossy();
    Some([
        given.with_file_name(format!("{DLL_PREFIX}{stem}{DLL_SUFFIX}")),
        given.with_file_name(format!("{stem}{DLL_SUFFIX}")),
    ])
}

fn folders(first: &Path) -> Vec<PathBuf> {
    let mut folders = vec![first.to_owned()];
    if let Ok(program) = env::current_exe()
        && let Some(own) = program.parent()
    {
        folders.push(own.to_owned());
    }
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    folders
}
