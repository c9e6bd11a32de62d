//! Why a report's file could not be used.

use std::io;
use std::path::PathBuf;

/// Why a report's file could not be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum FileError {
    #[error("cannot read {}: {error}", path.display())]
    Read { path: PathBuf, error: io::Error },
    #[error("cannot write {}: {error}", path.display())]
    Write { path: PathBuf, error: io::Error },
    #[error(
        "{} is of a run that came after the shards beside it, and did not pass; \
         run the shards again, or remove whichever results are not wanted",
        path.display()
    )]
    Superseded { path: PathBuf },
    #[error(
        "{} is a file that tests read, and is not written over; name another",
        path.display()
    )]
    Input { path: PathBuf },
    #[error(
        "{} is a link to a file that tests read, which is not written over; remove the link",
        path.display()
    )]
    LinkToInput { path: PathBuf },
    #[error("{} is read-only, and is not written over; name another", path.display())]
    ReadOnly { path: PathBuf },
}
