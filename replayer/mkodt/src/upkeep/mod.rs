//! Work on records that takes many replays: repair, shrinking and exploration.

mod draft;
pub(crate) mod explore;
pub(crate) mod heal;
mod lab;
mod proof;
mod search;
pub(crate) mod shrink;

use std::io;
use std::path::PathBuf;

use crate::launch::LaunchError;

/// Why the work stopped short.
#[derive(Debug, thiserror::Error)]
pub(crate) enum UpkeepError {
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, String),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error(transparent)]
    Launch(#[from] LaunchError),
    #[error("it was interrupted")]
    Interrupted,
    #[error("there are too many candidates: {0} replays have not settled it")]
    TooMany(u64),
}
