//! Printing to a pipe whose reader may leave.

use std::io::{self, Write};

/// An output whose reader may go, as after `| head`, without stopping the work.
pub(crate) struct IgnoreBrokenPipe<W>(pub(crate) W);

impl<W: Write> Write for IgnoreBrokenPipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Flushed at once, so that this is the only place where the pipe can be found broken.
        let written = self.0.write_all(bytes).and_then(|()| self.0.flush());
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
