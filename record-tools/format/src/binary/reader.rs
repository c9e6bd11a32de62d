//! Reading a binary record as a stream.

use std::io::Read;

use super::frames::{Frames, Kind};
use super::payload::{Decoder, Payload, is_interaction};
use crate::interaction::Interaction;
use crate::read_error::{Damage, ReadError};
use crate::source::Source;

/// The interactions of a record or a journal, in order.
#[derive(Debug)]
pub(crate) struct BinaryReader<R> {
    frames: Frames<R>,
    decoder: Decoder,
    source: Source,
    count: u64,
}

impl<R: Read> BinaryReader<R> {
    /// Reads the header. The input needs no buffer.
    pub(crate) fn new(input: R) -> Result<Self, ReadError> {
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
        })
    }

    /// Where the record came from.
    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    /// Whether this is the journal of a capture that did not end well.
    pub(crate) fn is_journal(&self) -> bool {
        self.frames.kind == Kind::Journal
    }

    /// Verifies every checksum to the end, and counts the interactions without decoding them.
    pub(crate) fn verify(mut self) -> Result<u64, ReadError> {
        self.advance(&mut Interaction::default(), is_interaction)?;
        Ok(self.count)
    }

    /// Reads the next interaction with no allocation. `false` at the end.
    pub(crate) fn read_into(&mut self, into: &mut Interaction) -> Result<bool, ReadError> {
        self.advance(into, |_| false)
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
