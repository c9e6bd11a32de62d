//! The variable by which a program's descendants are known.

use std::time::SystemTime;
use std::{env, process};

/// Every process of a test inherits this variable, even one that leaves its process group.
pub const MARK: &str = "DACAPO_TEST";

/// A value for [`MARK`] that no other process makes.
///
/// It starts with the inherited one, so a supervisor of this process finds those processes too.
pub fn new_mark() -> String {
    let inherited = env::var(MARK).unwrap_or_default();
    // A process's number is used again, but not in the same nanosecond.
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    format!("{inherited}{}-{}:", process::id(), now.as_nanos())
}
