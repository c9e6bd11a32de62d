//! What `mkodt` asks of an application, and what it gets back.
//!
//! A [`Request`] goes in through one of the [`variables`]. The application's [`Replier`] claims the
//! record by creating the file that the request names, and appends lines of JSON to it: progress,
//! then an [`Outcome`]. `mkodt` reads them as [`Replies`].
//!
//! The two ends may be of different releases, so the JSON of every type here is kept as it is.
//! Every application links this crate. It knows no toolkit, record file or report.

pub mod codes;
mod coverage;
mod difference;
mod excerpt;
mod exploration;
mod failure;
mod json_lines;
mod middle;
pub mod os_input;
mod outcome;
mod repair;
mod reply;
mod request;
mod step;
mod survey;
mod trace;
pub mod variables;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub mod warm_start;

pub use coverage::Coverage;
pub use difference::{Difference, DifferenceKind};
pub use excerpt::excerpt;
pub use exploration::{Exploration, Seen, Tried};
pub use failure::{Details, Failure, FailureKind, Signature};
pub use middle::{Middle, Reasked};
pub use outcome::{Outcome, ProgramId};
pub use repair::{Candidate, Likeness, Lost, Rewording};
pub use reply::{ClaimError, Replier, Replies};
pub use request::{Mode, Request, RequestError, Route, Screen};
pub use step::Step;
pub use survey::{Prompt, SeenNode, Survey};
pub use trace::{Trace, TraceRequest, TraceStep};
