//! Why no part was made.

use std::io;
use std::path::PathBuf;

use dacapo_store::parts::PartError;

use crate::destination::DestinationError;
use crate::sources::SourceError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExtractError {
    #[error("{0}; nothing was changed")]
    Source(#[from] SourceError),
    #[error("{0}; nothing was changed")]
    Part(#[from] PartError),
    #[error("{} is in no NAME.rec folder, so there is no place for a part beside it", .0.display())]
    NoScenario(PathBuf),
    #[error("{} has no step {}; `recordtools -Describe` shows the IDs", .0.display(), .1)]
    NoStep(PathBuf, String),
    #[error("{} comes after {}; name the first step first", .0[0], .0[1])]
    Backwards([String; 2]),
    #[error("{} exists already; choose another name for the part", .0.display())]
    Taken(PathBuf),
    #[error("none of {0} record(s) has these steps; nothing was written")]
    NoMatch(usize),
    #[error(transparent)]
    Destination(#[from] DestinationError),
    #[error("cannot print: {0}")]
    Print(#[from] io::Error),
}
