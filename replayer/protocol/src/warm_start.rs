//! Starting an application as a copy of one that is loaded already, and has not reached `main`.
//!
//! `mkodt` starts the application once with [`VARIABLE`] set, and a socket as its input. That
//! process only serves: it says [`READY`], and then for each [`Start`] it forks, gives the copy's
//! number, and later its exit code. Each is a [`Number`]. The copy is not reaped until the next
//! request, so until then its number cannot pass to a stranger.

use std::fs::Metadata;
use std::os::unix::fs::MetadataExt;

use serde::{Deserialize, Serialize};

use crate::outcome::ProgramId;

/// Makes an application a server.
pub const VARIABLE: &str = "DACAPO_WARM_SERVER";
/// What a server says first.
pub const READY: i32 = 1;
/// The most bytes that a [`Start`] may take.
pub const LONGEST_REQUEST: usize = 1 << 16;

/// All that a server says: an `i32` in this machine's byte order.
pub type Number = [u8; 4];

/// One message of JSON. The file for both of the copy's outputs comes with it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Start {
    /// Its working folder.
    pub folder: String,
    /// How its environment differs from the server's. `None` removes a variable.
    pub variables: Vec<(String, Option<String>)>,
}

/// What tells a program's file from others, and from what it was before it was built again.
pub fn program_id(file: &Metadata) -> ProgramId {
    ProgramId {
        device: file.dev(),
        inode: file.ino(),
        changed: (file.ctime(), file.ctime_nsec()),
    }
}
