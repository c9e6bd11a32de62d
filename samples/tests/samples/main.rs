//! The sample scenarios.

mod accessibility;
mod portability;
mod windows;
