//! What an application tells `mkodt`.

use std::fs::{self, File};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;
use std::{io, thread};

use serde::{Deserialize, Serialize};

use crate::json_lines;
use crate::outcome::Outcome;

const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
enum Reply {
    /// So many interactions have been started.
    Progress(u64),
    Outcome(Box<Outcome>),
    /// A second application tried to claim the record.
    Refused,
}

/// Why an application may not take up the record.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum ClaimError {
    #[error("another application of this test has already taken up the record")]
    Taken,
    #[error("cannot reply to mkodt: {0}")]
    Io(#[from] io::Error),
}

/// The application's end. The file's existence is the claim.
#[derive(Debug)]
pub struct Replier(Arc<File>);

impl Replier {
    /// Claims the record, and reports `progress` from a side thread.
    ///
    /// So a step costs no system call, and progress is still reported when a handler hangs.
    pub fn claim(path: &Path, progress: Arc<AtomicU64>) -> Result<Self, ClaimError> {
        let file = match File::options().append(true).create_new(true).open(path) {
            Ok(file) => Arc::new(file),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                let claimed = File::options().append(true).open(path)?;
                json_lines::append(&claimed, &Reply::Refused)?;
                return Err(ClaimError::Taken);
            }
            Err(error) => return Err(error.into()),
        };
        let weak_file = Arc::downgrade(&file);
        thread::Builder::new()
            .name("dacapo progress".into())
            .spawn(move || report_progress(&weak_file, &progress))?;
        Ok(Self(file))
    }

    /// Sends the outcome.
    pub fn finish(self, outcome: &Outcome) -> io::Result<()> {
        let outcome = Box::new(outcome.clone());
        json_lines::append(&self.0, &Reply::Outcome(outcome))
    }
}

/// Returns when the [`Replier`] has gone, or the file cannot be written.
fn report_progress(file: &Weak<File>, progress: &AtomicU64) -> io::Result<()> {
    let mut reported = 0;
    loop {
        thread::sleep(PROGRESS_PERIOD);
        let Some(file) = file.upgrade() else {
            return Ok(());
        };
        let started = progress.load(Ordering::Relaxed);
        if started != reported {
            json_lines::append(&file, &Reply::Progress(started))?;
            reported = started;
        }
    }
}

/// All that the application which claimed a record has said.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Replies {
    /// How many interactions had been started, a tenth of a second before the end at most.
    pub progress: u64,
    /// `None` if the application did not get that far.
    pub outcome: Option<Outcome>,
    /// Whether a second application was refused.
    pub has_refused: bool,
}

impl Replies {
    /// `None` if no application claimed the record.
    pub fn read(path: &Path) -> io::Result<Option<Self>> {
        let bytes = match fs::read(path) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(error),
        };
        let mut replies = Self::default();
        for reply in json_lines::parse(&bytes) {
            match reply {
                Reply::Progress(progress) => replies.progress = progress,
                Reply::Outcome(outcome) => replies.outcome = Some(*outcome),
                Reply::Refused => replies.has_refused = true,
            }
        }
        Ok(Some(replies))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_application_claims_the_record_and_the_second_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("reply");
        assert_eq!(Replies::read(&path).unwrap(), None);

        let first = Replier::claim(&path, Arc::default()).unwrap();
        let second = Replier::claim(&path, Arc::default());
        assert!(matches!(second, Err(ClaimError::Taken)));

        let outcome = Outcome {
            interactions: 3,
            ..Outcome::default()
        };
        first.finish(&outcome).unwrap();
        let expected = Replies {
            progress: 0,
            outcome: Some(outcome),
            has_refused: true,
        };
        assert_eq!(Replies::read(&path).unwrap(), Some(expected));
    }
}
