//! Reading a record as a stream.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::frames::{Frames, Kind};
use super::payload::{Decoder, Payload, is_interaction};
use crate::{Damage, FORMAT_VERSION, Interaction, Source};

/// Why a record cannot be read.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum ReadError {
    #[error("Invalid record buffer: {0}")]
    Invalid(#[from] Damage),
    #[error(
        "the record is in format {0}, and this dacapo reads up to format {FORMAT_VERSION}: use a newer dacapo"
    )]
    Newer(u16),
    #[error(transparent)]
    Io(#[from] io::Error),
}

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
        let Some(Payload::Source(source)) = decoder.decode(bytes, &mut Interaction::default())
        else {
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

    /// Verifies every checksum to the end, and gives the number of interactions. It decodes none of them.
    pub fn verify(mut self) -> Result<u64, ReadError> {
        self.advance(&mut Interaction::default(), is_interaction)
            .map(|_| self.count)
    }

    /// As [`next`](Iterator::next), with no allocation. At the end it gives `false`, and `into` is left as it is.
    pub fn read_into(&mut self, into: &mut Interaction) -> Result<bool, ReadError> {
        let read = if self.is_done {
            Ok(false)
        } else {
            self.advance(into, |_| false)
        };
        self.is_done = !matches!(read, Ok(true));
        read
    }

    fn advance(
        &mut self,
        into: &mut Interaction,
        is_skipped: impl Fn(&[u8]) -> bool,
    ) -> Result<bool, ReadError> {
        let is_journal = self.is_journal();
        loop {
            let (bytes, offset) = match self.frames.next() {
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
                    return self.frames.expect_end().map(|()| false);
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
        self.read_into(&mut interaction)
            .map(|is_read| is_read.then_some(interaction))
            .transpose()
    }
}
