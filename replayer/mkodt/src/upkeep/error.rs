//! Why upkeep stopped short. It is told in the test's result, and does not end the run.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use dacapo_store::parts::PartError;

use crate::run::executor::ExecuteError;

#[derive(Debug, thiserror::Error)]
pub(super) enum UpkeepError {
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, String),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("{}, its baseline or its answers have been changed meanwhile", .0.display())]
    Changed(PathBuf),
    #[error("{0}")]
    Execute(ExecuteError),
    #[error(transparent)]
    Part(#[from] PartError),
    #[error("the part {0} would need other steps each time that it is included")]
    UnequalUses(String),
    #[error("it was interrupted")]
    Cancelled,
    #[error("there are too many candidates: {0} replays have not settled it")]
    TooMany(u64),
}

pub(super) fn cannot_read<E: Display>(path: &Path) -> impl FnOnce(E) -> UpkeepError {
    move |error| UpkeepError::Read(path.to_owned(), error.to_string())
}

pub(super) fn cannot_write(path: &Path) -> impl FnOnce(io::Error) -> UpkeepError {
    move |error| UpkeepError::Write(path.to_owned(), error)
}
