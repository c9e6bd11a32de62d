//! Reading a record as a stream.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::{Damage, ReadError};
use super::frames::{Frames, Kind};
use super::payload::{Decoder, Payload, is_interaction};
use crate::interaction::Interaction;
use crate::source::Source;

/// The interactions of a record or a journal, in order. It stops after its first error.
#[derive(Debug)]
pub struct Reader<R> {
    frames: Frames<R>,
    decoder: Decoder,
    source: Source,
    count: u64,
    is_done: bool,
}

impl Reader<File> {
    /// Opens a file and reads its header.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Self::new(File::open(path)?)
    }
}

impl<R: Read> Reader<R> {
    /// Reads the header. The input needs no buffer.
    pub fn new(input: R) -> Result<Self, ReadError> {
        let mut frames = Frames::new(input)?;
        let mut decoder = Decoder::default();
        let (bytes, offset) = frames.next()?;
        let first = decoder.decode(bytes, &mut Interaction::default());
        let Some(Payload::Source(source)) = first else {
            return Err(Damage::Nonsense(offset).into());
        };
        Ok(Self {
            frames,
            decoder,
            source: *source,
            count: 0,
            is_done: false,
        })
    }

    /// Where the record came from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Whether this is the journal of a capture that did not end well.
    pub fn is_journal(&self) -> bool {
        self.frames.kind == Kind::Journal
    }

    /// Verifies every checksum to the end, and counts the interactions without decoding them.
    pub fn verify(mut self) -> Result<u64, ReadError> {
        self.advance(&mut Interaction::default(), is_interaction)?;
        Ok(self.count)
    }

    /// As [`next`](Iterator::next), with no allocation.
    ///
    /// At the end it gives `false`, and `into` is left as it is.
    pub fn read_into(&mut self, into: &mut Interaction) -> Result<bool, ReadError> {
        if self.is_done {
            return Ok(false);
        }
        let read = self.advance(into, |_| false);
        self.is_done = !matches!(read, Ok(true));
        read
    }

    /// Reads up to the next interaction whose payload is not to be skipped. `false` at the end.
    fn advance(
        &mut self,
        into: &mut Interaction,
        is_skipped: impl Fn(&[u8]) -> bool,
    ) -> Result<bool, ReadError> {
        let is_journal = self.is_journal();
        loop {
            let (bytes, offset) = match self.frames.next() {
                // A crash may stop a journal anywhere, even within a frame.
                Err(ReadError::Invalid(Damage::Cut(_))) if is_journal => return Ok(false),
                frame => frame?,
            };
            if is_skipped(bytes) {
                self.count += 1;
                continue;
            }
            match self.decoder.decode(bytes, into) {
                Some(Payload::Interaction) => {
                    self.count += 1;
                    return Ok(true);
                }
                Some(Payload::Reset) => {}
                Some(Payload::End { interactions }) if interactions == self.count => {
                    self.frames.expect_end()?;
                    return Ok(false);
                }
                _ => return Err(Damage::Nonsense(offset).into()),
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Interaction, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut interaction = Interaction::default();
        match self.read_into(&mut interaction) {
            Ok(true) => Some(Ok(interaction)),
            Ok(false) => None,
            Err(error) => Some(Err(error)),
        }
    }
}
