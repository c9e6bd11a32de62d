//! The response that never ends: a line of JSON for each change that others make.

use std::io::{self, Write};
use std::time::Duration;

use super::store::{Author, Store};

/// tiny_http holds a body back until its buffer is full, so this response is written by hand.
const HEAD: &str =
    "HTTP/1.1 200 OK\r\nContent-Type: application/x-ndjson\r\nConnection: close\r\n\r\n";
/// After so long with no change an empty line is sent, which finds out if the listener has gone.
const HEARTBEAT: Duration = Duration::from_secs(15);

/// Writes the changes after `revision`, until the listener has gone.
pub(super) fn push_updates(
    store: &Store,
    listener: &Author,
    mut revision: usize,
    mut connection: impl Write,
) -> io::Result<()> {
    connection.write_all(HEAD.as_bytes())?;
    loop {
        connection.flush()?;
        if let Some((author, update)) = store.next(revision, HEARTBEAT) {
            revision = update.revision;
            if author == *listener {
                continue;
            }
            serde_json::to_writer(&mut connection, &update)?;
        }
        connection.write_all(b"\n")?;
    }
}
