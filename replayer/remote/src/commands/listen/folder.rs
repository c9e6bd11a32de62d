//! The folder that takes a run's reports and logs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use dacapo_report::files::{Destination, Form, check_link};
use dacapo_store::{locks, logs, made};

use crate::commands::arguments::ListenerOptions;
use crate::commands::error::{RemoteError, cannot};
use crate::commands::places::{free_place, is_free_log, set_aside_warning};

pub(crate) const TRANSCRIPT_FILE: &str = "tcp-test-events.jsonl";

/// A folder that no other run is using.
pub(super) struct Claim {
    pub(super) folder: PathBuf,
    /// Its lock says that the folder is in use.
    pub(super) transcript: File,
    pub(super) transcript_path: PathBuf,
    /// What has not gone as usual.
    pub(super) warnings: Vec<String>,
}

/// Takes `wanted`, or else `run2` in that, and so on.
pub(super) fn claim(wanted: &Path) -> Result<Claim, RemoteError> {
    let mut claim = locks::first_free(|run| {
        try_claim(run.map_or_else(|| wanted.to_owned(), |run| wanted.join(run)))
    })?;
    if claim.folder != wanted {
        claim.warnings.push(format!(
            "another run is writing to {}, so this one writes to {}",
            wanted.display(),
            claim.folder.display()
        ));
    }
    Ok(claim)
}

/// `None` if another run has the folder.
fn try_claim(folder: PathBuf) -> Result<Option<Claim>, RemoteError> {
    let usual = folder.join(TRANSCRIPT_FILE);
    fs::create_dir_all(&folder).map_err(cannot("write", &usual))?;
    check_link(&usual)?;
    // What another run is still writing may not be known for ours yet.
    if !is_free_log(&usual) && locks::is_in_use(&usual) {
        return Ok(None);
    }

    let mut warnings = Vec::new();
    if is_of_first_release(&folder) && !is_free_log(&usual) && !usual.is_symlink() {
        warnings.extend(made::set_aside(&usual).as_deref().map(set_aside_warning));
    }
    let (path, warning) = free_place(&usual, is_free_log);
    warnings.extend(warning);
    let transcript = logs::claim(&path).map_err(cannot("write", &path))?;
    Ok(transcript.map(|transcript| Claim {
        folder,
        transcript,
        transcript_path: path,
        warnings,
    }))
}

/// That release left its reports, and no notes.
fn is_of_first_release(folder: &Path) -> bool {
    let report = Destination::named(Form::Junit, folder, None).path;
    report.is_file() && made::names_beside(&report).is_empty()
}

/// The reports that a run writes to `folder`.
pub(crate) fn destinations(folder: &Path, options: &ListenerOptions) -> Vec<Destination> {
    let named = |form| Destination::named(form, folder, None);
    let mut all = vec![named(Form::Json), named(Form::Junit)];
    // The page of an earlier run must not be left to pass for this one's.
    let page = named(Form::Html);
    if options.html || page.path.is_file() {
        all.push(page);
    }
    all
}
