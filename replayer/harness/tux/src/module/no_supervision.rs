//! Outside Linux with glibc, `-e` has one process.

use std::io;
use std::process::ExitStatus;

use super::process::Side;

pub(crate) fn split() -> io::Result<Option<Side>> {
    Ok(None)
}

pub(crate) fn pass_on_signal(_status: ExitStatus) {}
