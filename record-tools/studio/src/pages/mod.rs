//! The window's widgets, with the data that they show. They have no handlers, and know neither the
//! backend nor each other.

pub(crate) mod clients;
pub(crate) mod detail;
pub(crate) mod log;
mod look;
pub(crate) mod review;
pub(crate) mod scenarios;
pub(crate) mod tests_tree;
pub(crate) mod tux;
pub(crate) mod wizard;
