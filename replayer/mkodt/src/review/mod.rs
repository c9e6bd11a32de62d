//! The changes to baselines that wait for a person's yes or no.
//!
//! A test that fails on a baseline leaves an [`offer`]: the baselines with which it would pass. The
//! [`comparison`] of those with the stored ones gives small edits, [`likeness`] says which edits are
//! the same change, and [`pending`] makes one question of each change. [`decision`] writes the
//! answers. Nothing here runs a test, prints, or knows of flags.

mod comparison;
pub(crate) mod decision;
mod likeness;
pub(crate) mod offer;
pub(crate) mod pending;
