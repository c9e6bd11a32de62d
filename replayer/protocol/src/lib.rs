//! What `mkodt` asks of an application, and what it gets back.
//!
//! A [`Request`] goes in through one variable. [`Reply`]s come back as lines of JSON in a file that the request names.

mod failure;
pub mod os_input;
mod reply;
mod request;
mod trace;
mod upkeep;
pub mod variables;

pub use failure::{Details, Failure, Outcome, Step, codes};
pub use reply::{ClaimError, Replier, Replies};
pub use request::{Mode, Request, RequestError, Route, Screen};
pub use trace::{Trace, TraceRequest, TraceStep};
pub use upkeep::{Candidate, Coverage, Exploration, Likeness, Lost, Tried};
