//! Why a record's parts cannot be used.

use std::path::PathBuf;

use dacapo_format::ReadError;
use dacapo_format::answers::AnswersError;

use crate::baselines::BaselineError;

/// Why a record's parts cannot be used. `place` is the file and the line of an `include`.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum PartError {
    #[error("{place}there is no part {name:?}, as {} holds no record{hint}", .folder.display())]
    Missing {
        place: String,
        name: String,
        folder: PathBuf,
        hint: String,
    },
    #[error("{place}{name:?} cannot name a part, which is a NAME.rec in InputData: {reason}")]
    Name {
        place: String,
        name: String,
        reason: &'static str,
    },
    #[error("{place}the parts include each other in a circle: {}", .names.join(" > "))]
    Circle { place: String, names: Vec<String> },
    #[error("{place}the part {name:?} has no steps")]
    Empty { place: String, name: String },
    #[error("{place}the parts come to more than {most} steps, or lie too deep within each other")]
    TooLarge { place: String, most: usize },
    #[error("{}: {}", .0.display(), .1)]
    Record(PathBuf, ReadError),
    #[error("{}: {}", .0.display(), .1)]
    Baseline(PathBuf, BaselineError),
    #[error("{}: {}", .0.display(), .1)]
    Answers(PathBuf, AnswersError),
}
