//! Work on records that takes many replays: repair, shrinking and exploration.
//!
//! Each changes a [`draft`] of a record in memory, and tries it in a [`sandbox`]. To [`heal`], a
//! [`search`] finds each [`repair`] that passes, and [`proof`] says whether to trust it.

mod draft;
mod error;
pub(crate) mod explore;
mod findings;
pub(crate) mod heal;
pub(crate) mod input_copy;
mod proof;
mod repair;
mod rewording;
mod sandbox;
mod search;
pub(crate) mod shrink;
