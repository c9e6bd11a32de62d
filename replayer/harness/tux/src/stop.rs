//! Ending a run early: Ctrl-C, and `tux -z` from another process.
//!
//! Each run holds a lock on a file that names its modules. `-z` leaves a request beside that file, and waits for the lock.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use dacapo_format::NewFile;
use dacapo_process::is_interrupted;
use tempfile::NamedTempFile;

pub(crate) const STOPPED: &str = "tux -z stopped the run";
const INTERRUPTED: &str = "the run was interrupted";

/// This run's entry. A user who has no folder for it can still run tests.
#[derive(Default)]
pub(crate) struct Stop(Option<NamedTempFile>);

impl Stop {
    pub(crate) fn register(modules: &[&Path]) -> Self {
        let register = || {
            let folder = folder()?;
            fs::create_dir_all(&folder)?;
            let mut file = tempfile::Builder::new()
                .prefix("tux-")
                .suffix(".run")
                .tempfile_in(folder)?;
            file.write_all(&serde_json::to_vec(modules)?)?;
            file.as_file().lock_shared().map(|()| file)
        };
        Self(register().ok())
    }

    /// Why no further case may start.
    pub(crate) fn soon(&self) -> Option<&'static str> {
        self.now().or(self
            .request()
            .filter(|request| request.exists())
            .map(|_| STOPPED))
    }

    /// Why the present case must be ended.
    pub(crate) fn now(&self) -> Option<&'static str> {
        let is_due = || {
            let request = self.request()?;
            let patience = Duration::from_secs(fs::read_to_string(&request).ok()?.parse().ok()?);
            (request.metadata().ok()?.modified().ok()?.elapsed().ok()? >= patience)
                .then_some(STOPPED)
        };
        is_interrupted().then_some(INTERRUPTED).or_else(is_due)
    }

    fn request(&self) -> Option<PathBuf> {
        Some(self.0.as_ref()?.path().with_extension("stop"))
    }
}

/// Stops this user's runs of any of these modules, waits for their end, and says how many there were.
pub(crate) fn request(modules: &[&Path], seconds: Option<u32>) -> io::Result<usize> {
    let mut asked = Vec::new();
    for path in fs::read_dir(folder()?)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
    {
        let Ok(file) = File::open(&path) else {
            continue;
        };
        let held: Vec<PathBuf> =
            serde_json::from_reader(io::BufReader::new(&file)).unwrap_or_default();
        if held
            .iter()
            .any(|module| modules.contains(&module.as_path()))
            && file.try_lock().is_err()
        {
            NewFile::replace(
                &path.with_extension("stop"),
                seconds
                    .map(|seconds| seconds.to_string())
                    .unwrap_or_default()
                    .as_bytes(),
            )?;
            asked.push((file, path));
        }
    }
    for (file, path) in &asked {
        file.lock()?;
        // The run has removed its own entry, unless it was killed.
        let _ = (
            fs::remove_file(path.with_extension("stop")),
            fs::remove_file(path),
        );
    }
    Ok(asked.len())
}

fn folder() -> io::Result<PathBuf> {
    Ok(dirs::runtime_dir()
        .or_else(dirs::cache_dir)
        .ok_or(io::ErrorKind::NotFound)?
        .join("dacapo-tux"))
}
