//! Work on records that takes many replays: repair, new steps, shrinking and exploration.
//!
//! Each changes a [`draft`] of a record in memory, and tries it in a [`sandbox`]. To [`heal`], a
//! [`search`] finds each [`repair`] that passes, and [`proof`] says whether to trust it. What a
//! person must do anew, a [`splice`] takes in. Both work on the [`whole`] of a record and its parts.

mod adapt;
mod advice;
mod diagnosis;
mod draft;
mod error;
mod exchanges;
pub(crate) mod explore;
mod facts;
mod findings;
pub(crate) mod heal;
mod names;
mod proof;
pub(crate) mod recheck;
mod repair;
mod rewording;
mod sandbox;
mod search;
pub(crate) mod shrink;
pub(crate) mod splice;
mod steps;
mod whole;
