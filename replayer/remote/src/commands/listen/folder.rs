//! The folder that takes a run's reports and logs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use dacapo_report::files::{Destination, Form, check_link};
use dacapo_store::{locks, logs};

use crate::commands::arguments::ListenerOptions;
use crate::commands::error::{RemoteError, cannot};

pub(crate) const TRANSCRIPT_FILE: &str = "tcp-test-events.jsonl";

/// Gives a folder that no other run is using, and its transcript, whose lock says so.
///
/// It is `wanted`, or else `run2` in that, and so on.
pub(super) fn claim(wanted: &Path) -> Result<(PathBuf, File), RemoteError> {
    locks::first_free(|run| {
        let folder = run.map_or_else(|| wanted.to_owned(), |run| wanted.join(run));
        let path = folder.join(TRANSCRIPT_FILE);
        fs::create_dir_all(&folder).map_err(cannot("write", &path))?;
        check_link(&path)?;
        let transcript = logs::claim(&path).map_err(cannot("write", &path))?;
        Ok(transcript.map(|transcript| (folder, transcript)))
    })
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
