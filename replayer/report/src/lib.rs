//! The results of a run of tests, and their forms.
//!
//! A [`Report`] holds a [`TestResult`] for each test. Both can be printed as plain lines, which is
//! all that an application links. The feature `files` adds JSON, JUnit and HTML.
//!
//! This crate does not know how tests are found or run, or what a command's flags are.

mod console;
#[cfg(feature = "files")]
pub mod files;
mod merge;
mod report;
mod test_result;

pub use console::{last_lines, say};
pub use merge::MergeError;
pub use report::{FORMAT, Report, Shard};
pub use test_result::{TestResult, Verdict};
