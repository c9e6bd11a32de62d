//! Why an edit was not made.

use std::io;
use std::path::PathBuf;

use dacapo_format::EditError;
use dacapo_store::BaselineError;

use crate::destination::DestinationError;
use crate::sources::SourceError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum RewriteError {
    #[error("{0}; nothing was changed")]
    Source(#[from] SourceError),
    #[error("{}: {}; nothing was changed", .0.display(), .1)]
    Edit(PathBuf, EditError),
    #[error("{}: {}; nothing was changed", .0.display(), .1)]
    Baseline(PathBuf, BaselineError),
    #[error("{0}; nothing was changed")]
    Row(io::Error),
    #[error("the edit would leave no interaction in {}; nothing was changed", .0.display())]
    Emptied(PathBuf),
    #[error("the edit matches nothing, or changes nothing, in {0} record(s); nothing was written")]
    NoMatch(usize),
    #[error(transparent)]
    Destination(#[from] DestinationError),
    #[error("cannot print: {0}")]
    Print(#[from] io::Error),
}
