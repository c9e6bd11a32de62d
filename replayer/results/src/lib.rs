//! What `mkodt` asks of an application, and what it gets back.
//!
//! A [`Request`] goes in through one variable. [`Reply`]s come back as lines of JSON in a file that the request names.

mod failure;
#[cfg(feature = "reports")]
pub mod interrupt;
pub mod os_input;
mod reply;
pub mod report;
mod request;
mod sender;
mod trace;
mod upkeep;
pub mod variables;
pub mod wire;

pub use failure::{Details, Failure, Outcome, Step, codes};
pub use reply::{ClaimError, Replier, Replies};
pub use report::console::{last_lines, say};
pub use request::{Mode, Request, RequestError, Route, Screen};
pub use sender::Sender;
pub use trace::{Trace, TraceRequest, TraceStep};
pub use upkeep::{Candidate, Coverage, Exploration, Likeness, Lost, Tried};
