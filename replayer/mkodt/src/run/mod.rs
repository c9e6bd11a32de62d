//! The terms of a run, and the running and judging of one test.
//!
//! A [`context`] turns the [`config`] into jobs for an [`executor`]. What a job leaves becomes a
//! result in [`verdict`], and [`attempt`] repeats and retries that. Nothing here starts a process,
//! prints, or knows of flags.

pub(crate) mod attempt;
mod baseline_set;
pub(crate) mod config;
pub(crate) mod context;
pub(crate) mod event;
pub(crate) mod executor;
pub(crate) mod input_copy;
mod inputs;
mod live;
mod offering;
mod parallel;
pub(crate) mod parts;
pub(crate) mod rerun;
pub(crate) mod rows;
pub(crate) mod tracing;
mod update;
pub(crate) mod verdict;
pub(crate) mod written_secrets;
