//! The copy of an input as it was, and the way back to that.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use crate::files::disk;
use crate::files::fingerprint::Fingerprint;
use crate::files::lock::Lock;
use crate::files::operation::Operation;
use crate::files::{home, manifest};

/// The folder in `.dacapo` for the versions of inputs that would otherwise be lost.
const OVERWRITTEN_FOLDER: &str = "overwritten";

/// An input, and its files in `.dacapo`. Changing those takes the [`lock`](Self::lock).
#[derive(Debug)]
pub(super) struct Original {
    pub(super) input: PathBuf,
    home: PathBuf,
    pub(super) copy: PathBuf,
}

impl Original {
    /// `input` is a real path. If its own home cannot be written, that of the scenario serves.
    pub(super) fn of(input: &Path, record: &Path) -> Self {
        let home = home::writable(input).unwrap_or_else(|| home::existing(record));
        let copy = home::state(&home).join(format!("input-{}", fingerprint_of_path(input)));
        Self {
            input: input.to_owned(),
            home,
            copy,
        }
    }

    pub(super) fn lock(&self) -> io::Result<Lock> {
        Lock::acquire(&self.home, &Operation::unkept())
    }

    pub(super) fn log(&self) -> PathBuf {
        self.copy.with_extension("log")
    }

    /// One more name for an input that has several, which a save by renaming would part it from.
    fn link(&self) -> PathBuf {
        self.copy.with_extension("link")
    }

    /// Takes the input as it now is for the original.
    pub(super) fn take(&self) -> io::Result<()> {
        self.copy_whole(&self.input, &self.copy)?;
        disk::remove_file(&self.link())?;
        if has_other_names(&self.input) {
            // Without it the content still comes back.
            let _ = disk::hard_link(&self.input, &self.link());
        }
        Ok(())
    }

    /// A copy that was cut short must never be taken for a whole one.
    fn copy_whole(&self, from: &Path, to: &Path) -> io::Result<()> {
        let partial = self.copy.with_extension("partial");
        disk::remove_file(&partial)?;
        if let Err(error) = disk::copy(from, &partial) {
            let _ = disk::remove_file(&partial);
            return Err(error);
        }
        disk::rename(&partial, to)
    }

    pub(super) fn is_intact(&self) -> bool {
        are_equal(&self.copy, &self.input)
    }

    /// Keeps a version of the input for good, as it may be a person's work. Gives its place.
    ///
    /// It is named by its content, so a replay that saves the same every night takes no more room.
    pub(super) fn keep(&self, version: &Path) -> io::Result<Option<PathBuf>> {
        let Some(content) = Fingerprint::of_file(version)? else {
            return Ok(None);
        };
        let folder = home::state(&self.home).join(OVERWRITTEN_FOLDER);
        let kept = folder.join(format!("{content}-{}", manifest::kept_name(&self.input)));
        if !are_equal(version, &kept) {
            disk::create_own_folder(&folder)?;
            self.copy_whole(version, &kept)?;
            disk::sync(&BTreeSet::from([kept.clone(), folder]))?;
        }
        Ok(Some(kept))
    }

    /// Gives the input its earlier content, mode and hard links.
    pub(super) fn restore(&self) -> io::Result<()> {
        if let Some(folder) = self.input.parent() {
            fs::create_dir_all(folder)?;
        }
        let link = self.link();
        // A save in place has changed the file under its other names too.
        let was_saved_in_place = are_equal(&link, &self.input);
        if !was_saved_in_place {
            let is_link_intact = are_equal(&link, &self.copy);
            let original = if is_link_intact { &link } else { &self.copy };
            disk::sync(&BTreeSet::from([original.clone()]))?;
            // It fails across file systems, and in a folder that cannot be written.
            if disk::rename(original, &self.input).is_ok() {
                return Ok(());
            }
        }
        disk::overwrite(&self.copy, &self.input)?;
        let _ = fs::set_permissions(&self.input, self.copy.metadata()?.permissions());
        disk::sync(&BTreeSet::from([self.input.clone()]))
    }

    /// The log goes first, as a copy without one is never put back.
    pub(super) fn remove(&self) -> io::Result<()> {
        disk::remove_file(&self.log())?;
        disk::remove_file(&self.link())?;
        disk::remove_file(&self.copy)
    }
}

/// Tells a person how to get back an edit that has been taken for an application's.
pub(super) fn way_back(kept: &Path, file: &Path) -> String {
    let command = if cfg!(windows) {
        format!("copy \"{}\" \"{}\"", kept.display(), file.display())
    } else {
        let quoted = |path: &Path| path.to_string_lossy().replace('\'', r"'\''");
        format!("cp '{}' '{}'", quoted(kept), quoted(file))
    };
    format!("If the change was yours, it is not lost; this brings it back: {command}")
}

/// Keeps for good a file of this record that is about to be put back. Gives the [`way_back`].
pub(in crate::files) fn keep_for_good(file: &Path, record: &Path) -> io::Result<Option<String>> {
    let original = Original::of(file, record);
    let _lock = original.lock()?;
    Ok(original.keep(file)?.map(|kept| way_back(&kept, file)))
}

/// A short name for a path.
pub(super) fn fingerprint_of_path(path: &Path) -> Fingerprint {
    Fingerprint::of(path.as_os_str().as_encoded_bytes())
}

/// A file that is missing counts as empty.
pub(super) fn content_of(file: &Path) -> io::Result<Fingerprint> {
    Ok(Fingerprint::of_file(file)?.unwrap_or(Fingerprint::EMPTY))
}

#[cfg(unix)]
fn has_other_names(file: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    file.metadata().is_ok_and(|file| file.nlink() > 1)
}

#[cfg(not(unix))]
fn has_other_names(_: &Path) -> bool {
    false
}

/// A file that cannot be read equals none.
fn are_equal(one: &Path, other: &Path) -> bool {
    compare(one, other).unwrap_or(false)
}

fn compare(one: &Path, other: &Path) -> io::Result<bool> {
    let mut one = BufReader::new(File::open(one)?);
    let mut other = BufReader::new(File::open(other)?);
    loop {
        let these = one.fill_buf()?;
        let those = other.fill_buf()?;
        let length = these.len().min(those.len());
        if length == 0 || these[..length] != those[..length] {
            return Ok(these.is_empty() && those.is_empty());
        }
        one.consume(length);
        other.consume(length);
    }
}
