//! How a capture or a replay ended.

use serde::{Deserialize, Serialize};

use crate::coverage::Coverage;
use crate::failure::Failure;
use crate::middle::Reasked;
use crate::repair::Lost;
use crate::survey::Survey;

/// The end of a capture or a replay.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Outcome {
    /// How many interactions were captured, or replayed.
    pub interactions: u64,
    /// `None` if all went well.
    pub failure: Option<Failure>,
    /// What the person should know, though it fails nothing.
    pub warnings: Vec<String>,
    /// What was done beside the plain replay: baselines written, input given through the view.
    pub remarks: Vec<String>,
    /// How many interactions had been started.
    pub started: u64,
    /// The node that the failed step lacked, if candidates were asked for.
    pub lost: Option<Lost>,
    /// What else was there to use, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub survey: Option<Survey>,
    /// The questions that have differed, if the request lets them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reasked: Vec<Reasked>,
    /// The controls, if they were asked for.
    pub coverage: Coverage,
    /// Under `--live`, how many calls and streams reached the real world. `None` otherwise, and
    /// from an application that does not know the flag.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sent_live: Option<u64>,
    /// Under `--from`, the ID of the first kept step whose effects are not those of its baseline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stale_step: Option<String>,
    /// The application's own file, if that can serve warm starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<ProgramId>,
}

/// A program's file, as it is at present.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ProgramId {
    pub(crate) device: u64,
    pub(crate) inode: u64,
    /// In seconds and nanoseconds.
    pub(crate) changed: (i64, i64),
}

impl Outcome {
    /// That of a session which has gone on from a replay, with what the replay had to tell.
    #[must_use]
    pub fn after(mut self, replay: Self) -> Self {
        self.warnings.splice(..0, replay.warnings);
        self.remarks.extend(replay.remarks);
        self.sent_live = replay.sent_live;
        self.stale_step = replay.stale_step;
        self
    }

    /// 0, or the failure's code.
    pub fn code(&self) -> u8 {
        self.failure.as_ref().map_or(0, |failure| failure.code)
    }
}

impl From<Failure> for Outcome {
    fn from(failure: Failure) -> Self {
        Self {
            failure: Some(failure),
            ..Self::default()
        }
    }
}
