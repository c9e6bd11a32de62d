//! The sample scenarios.

mod portability;
