//! What the window asks of the backend, and what it is told.
//!
//! A capture of the studio stores these, so they hold what is shown and no more.

pub(crate) mod review;
pub(crate) mod scenarios;
pub(crate) mod state;
pub(crate) mod tux;

/// A PNG file, in Base64.
pub(crate) type Png = String;

/// An error is in words for the person.
pub(crate) type Outcome<T> = Result<T, String>;
