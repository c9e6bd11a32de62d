//! Which modules to run and how, from the command line or from a suite file.
//!
//! Nothing is loaded here.

mod ddlx;
mod error;
mod flags;
mod part;
mod search;
mod suite;
mod user_test;
mod words;

pub(crate) use error::PlanError;
pub(crate) use flags::from_flags;
pub(crate) use part::{Part, Setup};
pub(crate) use suite::{from_line, from_suite};
pub(crate) use user_test::for_user_test;
