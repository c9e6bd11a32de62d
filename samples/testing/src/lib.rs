//! What the end-to-end tests of every crate share. They start `mkodt`, `recordtools`, the samples
//! and `dacapo-os-input`, which `./dev test` builds first.

#![expect(missing_docs, clippy::new_without_default)]

pub mod desktop;
pub mod listener;
pub mod steps;
pub mod workspace;
