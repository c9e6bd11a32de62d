//! Masking a stream, in which a secret may straddle two writes.

use std::io::{self, Write};
use std::mem;

use super::known::known;
use super::matcher::{End, Extent};

/// Passes on what it is given, with the secrets masked.
///
/// It holds back what may be the start of a secret, even from a flush, until more comes, until it
/// is [finished](Self::finish), or until it is dropped.
#[derive(Debug)]
pub struct Writer<W: Write> {
    output: W,
    held_back: Vec<u8>,
    has_masked: bool,
}

impl<W: Write> Writer<W> {
    /// A writer to this output.
    pub fn new(output: W) -> Self {
        Self {
            output,
            held_back: Vec::new(),
            has_masked: false,
        }
    }

    /// Ends the stream: writes what was held back, and flushes.
    pub fn finish(&mut self) -> io::Result<()> {
        self.pass_on(End::Cut)?;
        self.output.flush()
    }

    /// Whether anything has been replaced so far.
    pub fn has_masked(&self) -> bool {
        self.has_masked
    }

    fn pass_on(&mut self, end: End) -> io::Result<()> {
        let text = mem::take(&mut self.held_back);
        let mut masked = Vec::with_capacity(text.len());
        let done = known()
            .matcher
            .scan(&text, Extent::Pieces, end, &mut masked);
        self.has_masked |= masked != text[..done];
        self.held_back = text[done..].to_vec();
        self.output.write_all(&masked)
    }
}

impl<W: Write> Write for Writer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if known().matcher.is_empty() {
            return self.output.write(bytes);
        }
        self.held_back.extend_from_slice(bytes);
        self.pass_on(End::Open)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

impl<W: Write> Drop for Writer<W> {
    fn drop(&mut self) {
        // Whoever wants to know of an error calls `finish`.
        let _ = self.finish();
    }
}
