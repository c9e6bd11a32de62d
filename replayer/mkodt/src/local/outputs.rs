//! A job's working folder and its traces, which no other run uses and which hold no user's file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use dacapo_report::files::check_link;
use dacapo_store::{locks, logs, made};

use crate::run::executor::Job;

/// The outputs of one job. They are its own until this is dropped.
pub(super) struct Outputs {
    pub(super) folder: PathBuf,
    pub(super) traces: PathBuf,
    /// The traces, open and locked.
    pub(super) file: File,
    /// Why they are not in the usual place, if they are not.
    pub(super) warning: Option<String>,
}

/// Why a place cannot be used.
#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Obstacle {
    #[error("is in use by another run")]
    InUse,
    #[error("was not made by mkodt, and is left alone")]
    Foreign,
    #[error("has traces that are a link to a file that tests read")]
    LinkToInput,
}

impl Outputs {
    /// Takes the job's usual place, or else `<Name>%run2` and so on. The traces are then empty.
    pub(super) fn claim(job: &Job<'_>) -> io::Result<Self> {
        let mut first_obstacle = None;
        locks::first_free(|run| {
            let (folder, traces) = places(job, run);
            let file = match lock_traces(job, &folder, &traces)? {
                Ok(file) => file,
                Err(obstacle) => {
                    first_obstacle.get_or_insert(obstacle);
                    return Ok(None);
                }
            };
            let warning = first_obstacle.map(|obstacle| {
                let usual = job.output_folder.display();
                format!(
                    "{usual} {obstacle}; the outputs are in {}",
                    folder.display()
                )
            });
            Ok(Some(Self {
                folder,
                traces,
                file,
                warning,
            }))
        })
    }

    pub(super) fn empty_folder(&self) -> io::Result<()> {
        let Ok(found) = fs::symlink_metadata(&self.folder) else {
            return fs::create_dir_all(&self.folder);
        };
        // Most tests leave their folder empty, and making it again is slow.
        if found.is_dir() && !found.permissions().readonly() && is_empty(&self.folder) {
            return Ok(());
        }
        made::remove_tree(&self.folder)?;
        fs::create_dir(&self.folder)
    }
}

impl Drop for Outputs {
    fn drop(&mut self) {
        locks::unlock(&self.file);
    }
}

/// The working folder and the traces: the usual ones, or those of a run that overlaps another.
fn places(job: &Job<'_>, run: Option<&str>) -> (PathBuf, PathBuf) {
    let Some(run) = run else {
        return (job.output_folder.clone(), job.traces.clone());
    };
    // No test's folder has such a name, as a `%` in a test's name is spelt `%25`.
    let mut name = job.output_folder.clone().into_os_string();
    name.push(format!("%{run}"));
    let folder = PathBuf::from(name);
    let traces = folder.with_added_extension("traces");
    (folder, traces)
}

/// The traces are made before the folder, so they are the sign that the folder is ours.
fn lock_traces(job: &Job<'_>, folder: &Path, traces: &Path) -> io::Result<Result<File, Obstacle>> {
    if check_link(traces).is_err() {
        return Ok(Err(Obstacle::LinkToInput));
    }
    if !traces.exists() {
        if holds_something(folder) && !is_in_own_output(job) {
            return Ok(Err(Obstacle::Foreign));
        }
        if let Some(parent) = traces.parent() {
            fs::create_dir_all(parent)?;
        }
    }
    Ok(logs::claim(traces)?.ok_or(Obstacle::InUse))
}

fn holds_something(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|found| !found.is_dir() || !is_empty(path))
}

fn is_empty(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none())
}

/// All that is in a framework's `Output` is ours, unless that is a link to somewhere else.
fn is_in_own_output(job: &Job<'_>) -> bool {
    let is_linked = job.output_folder.parent().is_some_and(Path::is_symlink);
    job.output_folder == job.test.output_folder(None) && !is_linked
}
