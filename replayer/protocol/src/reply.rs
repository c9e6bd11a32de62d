//! What an application tells `mkodt`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Outcome;

const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
enum Reply {
    /// So many interactions have been started.
    Progress(u64),
    Outcome(Outcome),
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
    /// Claims the record, and reports `progress` from a side thread, which still runs when a handler hangs.
    pub fn claim(path: &Path, progress: Arc<AtomicU64>) -> Result<Self, ClaimError> {
        let file = match File::options().append(true).create_new(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                send(&File::options().append(true).open(path)?, &Reply::Refused)?;
                return Err(ClaimError::Taken);
            }
            opened => Arc::new(opened?),
        };
        let weak = Arc::downgrade(&file);
        thread::Builder::new()
            .name("dacapo progress".into())
            .spawn(move || {
                let mut reported = 0;
                loop {
                    thread::sleep(PROGRESS_PERIOD);
                    let (Some(file), now) = (weak.upgrade(), progress.load(Ordering::Relaxed))
                    else {
                        break;
                    };
                    if std::mem::replace(&mut reported, now) != now
                        && send(&file, &Reply::Progress(now)).is_err()
                    {
                        break;
                    }
                }
            })?;
        Ok(Self(file))
    }

    /// Sends the outcome.
    pub fn finish(self, outcome: &Outcome) -> io::Result<()> {
        send(&self.0, &Reply::Outcome(outcome.clone()))
    }
}

/// In one write, so that two writers' lines do not mix.
fn send(mut file: &File, reply: &Reply) -> io::Result<()> {
    file.write_all((serde_json::to_string(reply)? + "\n").as_bytes())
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
    /// `None` if no application claimed the record. A line that was cut short, or is of a later kind, is passed over.
    pub fn read(path: &Path) -> io::Result<Option<Self>> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read?,
        };
        let mut replies = Self::default();
        for reply in bytes
            .split(|byte| *byte == b'\n')
            .filter_map(|line| serde_json::from_slice(line).ok())
        {
            match reply {
                Reply::Progress(progress) => replies.progress = progress,
                Reply::Outcome(outcome) => replies.outcome = Some(outcome),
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
        assert!(matches!(
            Replier::claim(&path, Arc::default()),
            Err(ClaimError::Taken)
        ));
        let outcome = Outcome {
            interactions: 3,
            ..Outcome::default()
        };
        first.finish(&outcome).unwrap();
        assert_eq!(
            Replies::read(&path).unwrap(),
            Some(Replies {
                progress: 0,
                outcome: Some(outcome),
                has_refused: true
            })
        );
    }
}
