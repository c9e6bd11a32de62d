//! What the end-to-end tests of every crate share. They start `mkodt`, `recordtools`, the samples
//! and `dacapo-os-input`, which `./dev test` builds first.

pub mod desktop;
pub mod listener;
pub mod pantry;
pub mod steps;
pub mod stockroom;
pub mod workspace;
