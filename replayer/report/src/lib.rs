//! The results of a run of tests, and their forms.
//!
//! A run keeps a [`Ledger`], which ends as a [`Report`] with a [`TestResult`] for each test. The
//! exit code and every form follow from that. Plain lines are all that an application links; the
//! feature `files` adds JSON, JUnit and HTML.
//!
//! This crate does not know how tests are found or run, or what a command's flags are.

mod causes;
mod console;
mod exit;
#[cfg(feature = "files")]
pub mod files;
mod ledger;
mod merge;
mod report;
mod run;
mod test_result;
mod warning;
mod words;

pub use causes::Cause;
pub use console::{last_lines, say, try_say};
pub use dacapo_store::{redact, say_error};
pub use exit::ExitRule;
pub use ledger::Ledger;
pub use merge::MergeError;
pub use report::{FORMAT, Report, Shard};
pub use run::{JobArray, Run, RunState};
pub use test_result::{TestResult, Verdict};
pub use warning::warn;
