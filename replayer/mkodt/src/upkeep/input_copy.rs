//! A private copy of a test's `InputData`.
//!
//! A changed record may make the application save over a file that it opened there.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use crate::suite::workspace::Test;

/// Enough of a file to see that it has been changed.
#[derive(PartialEq)]
struct Stamp {
    path: PathBuf,
    length: u64,
    modified: SystemTime,
}

pub(crate) struct InputCopy {
    pub(crate) folder: PathBuf,
    /// As they were when it was made. `None` until then.
    stamps: Option<Vec<Stamp>>,
}

impl InputCopy {
    /// Nothing is copied yet.
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self {
            folder,
            stamps: None,
        }
    }

    /// Makes the copy, unless it is still as it was made.
    pub(crate) fn refresh(&mut self, test: &Test) -> io::Result<()> {
        if let Some(as_made) = &self.stamps {
            if stamps(&self.folder).is_ok_and(|present| present == *as_made) {
                return Ok(());
            }
            fs::remove_dir_all(&self.folder)?;
        }
        copy_input(test, &self.folder)?;
        self.stamps = Some(stamps(&self.folder)?);
        Ok(())
    }
}

/// Copies all but the other tests' scenarios.
fn copy_input(test: &Test, destination: &Path) -> io::Result<()> {
    let source = test.input_folder();
    let own_scenario = test.record_folder();
    let is_scenario = |path: &Path| path.extension().is_some_and(|extension| extension == "rec");
    let entries = WalkDir::new(&source)
        .min_depth(1)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| {
            let is_others = entry.path() != own_scenario && is_scenario(entry.path());
            // Other tests' copies of their inputs come and go in `.dacapo`.
            !is_others && entry.file_name() != ".dacapo"
        });

    fs::create_dir(destination)?;
    // What cannot be listed, such as a broken link, is no more use to the test than to its copy.
    for entry in entries.flatten() {
        let below = entry.path().strip_prefix(&source);
        let copy = destination.join(below.map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), &copy)?;
            // It fails on a read-only file, which the application cannot save over either.
            let _ = backdate(&copy);
        }
    }
    Ok(())
}

/// With an old time, a save shows even if it comes within the same tick of the clock.
fn backdate(file: &Path) -> io::Result<()> {
    let file = File::options().write(true).open(file)?;
    file.set_modified(SystemTime::UNIX_EPOCH)
}

fn stamps(folder: &Path) -> io::Result<Vec<Stamp>> {
    let mut stamps = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        let metadata = entry.metadata()?;
        stamps.push(Stamp {
            path: entry.into_path(),
            length: metadata.len(),
            modified: metadata.modified()?,
        });
    }
    Ok(stamps)
}
