//! Ending a run early: Ctrl-C, a server's order, and `tux -z` from another process.
//!
//! Each run holds a lock on an entry, which is a file that names its modules. `-z` leaves a request
//! beside that file, and waits for the lock. The request holds the seconds that the present case
//! may still take, or nothing if it may run to its end.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use dacapo_process::Cancellation;
use dacapo_store::NewFile;
use tempfile::NamedTempFile;

/// Why a run ends early.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum StopReason {
    #[error("the run was interrupted")]
    Interrupted,
    #[error("tux -z stopped the run")]
    Requested,
    #[error("the server stopped the run")]
    Ordered,
    #[error("the server was lost")]
    ServerLost,
    #[error("it ran past the server's time limit of {} s (--case-timeout)", .0.as_secs_f64())]
    TimedOut(Duration),
}

/// Tells a run whether it must stop.
#[derive(Default)]
pub(crate) struct StopWatcher {
    /// `None` for a user who has no folder for it, and who can still run tests.
    entry: Option<NamedTempFile>,
    cancellation: Cancellation,
    server: Mutex<ServerWishes>,
}

#[derive(Default)]
struct ServerWishes {
    /// Why its present order is to be ended.
    stop: Option<StopReason>,
    call_limit: Option<Duration>,
}

impl StopWatcher {
    /// Makes the entry of a run of these modules.
    pub(crate) fn register(modules: &[&Path], cancellation: Cancellation) -> Self {
        Self {
            entry: create_entry(modules).ok(),
            cancellation,
            server: Mutex::default(),
        }
    }

    /// Ends a server's present order for this reason or, with `None`, lets the next one run.
    pub(crate) fn set_stop(&self, stop: Option<StopReason>) {
        self.server().stop = stop;
    }

    /// Ends each call of a module that takes longer.
    pub(crate) fn set_call_limit(&self, limit: Duration) {
        self.server().call_limit = Some(limit);
    }

    /// Why no further case may start.
    pub(crate) fn reason_to_start_no_case(&self) -> Option<StopReason> {
        self.reason_to_exit().or_else(|| self.server().stop)
    }

    /// Why this process is to end, once its present case has.
    pub(crate) fn reason_to_exit(&self) -> Option<StopReason> {
        if self.cancellation.is_cancelled() {
            return Some(StopReason::Interrupted);
        }
        self.request()?.exists().then_some(StopReason::Requested)
    }

    /// Why a call that has taken so long must be ended. A server's stop spares one that `cleans_up`.
    pub(crate) fn reason_to_end_call(
        &self,
        elapsed: Duration,
        cleans_up: bool,
    ) -> Option<StopReason> {
        let ServerWishes { stop, call_limit } = *self.server();
        let stop = if cleans_up { None } else { stop };
        let passed_limit = call_limit.filter(|limit| elapsed > *limit);
        let of_server = stop.or(passed_limit.map(StopReason::TimedOut));
        self.reason_to_end_case().or(of_server)
    }

    /// Why the present case must be ended, even if that takes the whole process.
    pub(crate) fn reason_to_end_case(&self) -> Option<StopReason> {
        if self.cancellation.is_cancelled() {
            return Some(StopReason::Interrupted);
        }
        let request = self.request()?;
        let seconds = fs::read_to_string(&request).ok()?.parse().ok()?;
        let requested_at = request.metadata().ok()?.modified().ok()?;
        let is_due = requested_at.elapsed().ok()? >= Duration::from_secs(seconds);
        is_due.then_some(StopReason::Requested)
    }

    fn server(&self) -> MutexGuard<'_, ServerWishes> {
        self.server.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn request(&self) -> Option<PathBuf> {
        self.entry.as_ref().map(|entry| request_path(entry.path()))
    }
}

fn create_entry(modules: &[&Path]) -> io::Result<NamedTempFile> {
    let folder = entries_folder()?;
    fs::create_dir_all(&folder)?;
    let mut entry = tempfile::Builder::new()
        .prefix("tux-")
        .suffix(".run")
        .tempfile_in(folder)?;
    entry.write_all(&serde_json::to_vec(modules)?)?;
    // A shared lock, since on Windows an exclusive one would keep `-z` from reading the file.
    entry.as_file().lock_shared()?;
    Ok(entry)
}

/// Stops this user's runs of any of these modules, waits for their end, and gives their number.
pub(crate) fn request(modules: &[&Path], seconds: Option<u32>) -> io::Result<usize> {
    let Ok(entries) = fs::read_dir(entries_folder()?) else {
        return Ok(0);
    };
    let request = seconds.map(|seconds| seconds.to_string());
    let request = request.unwrap_or_default();

    // All are asked before any is waited for, so that they end side by side.
    let mut asked = Vec::new();
    for entry in entries.flatten() {
        let path = entry.path();
        if let Ok(file) = File::open(&path)
            && names_any(&file, modules)
            && is_running(&file)
        {
            NewFile::replace(&request_path(&path), request.as_bytes())?;
            asked.push((file, path));
        }
    }
    for (file, path) in &asked {
        file.lock()?;
        let _ = fs::remove_file(request_path(path));
        // The run has removed its own entry, unless it was killed.
        let _ = fs::remove_file(path);
    }
    Ok(asked.len())
}

fn names_any(entry: &File, modules: &[&Path]) -> bool {
    let named: Vec<PathBuf> = serde_json::from_reader(BufReader::new(entry)).unwrap_or_default();
    named.iter().any(|path| modules.contains(&path.as_path()))
}

/// A run that was killed has left its entry, but not its lock.
fn is_running(entry: &File) -> bool {
    entry.try_lock().is_err()
}

fn request_path(entry: &Path) -> PathBuf {
    entry.with_extension("stop")
}

fn entries_folder() -> io::Result<PathBuf> {
    let own = dirs::runtime_dir().or_else(dirs::cache_dir);
    let own = own.ok_or(io::ErrorKind::NotFound)?;
    Ok(own.join("dacapo-tux"))
}
