//! The samples' interfaces, apart from their `main`s, so that tests and benchmarks can build them.

pub mod gallery;
pub mod probe;
