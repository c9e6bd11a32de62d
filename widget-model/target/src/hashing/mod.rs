//! Hashes that baselines hold. They are written out here because they must never change, which
//! neither the standard library nor `foldhash` promises.

mod checksum;
mod functions;

pub use checksum::Checksum;
pub use functions::{hash_text, mix};
