//! Reading a record as a stream.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use super::frames::{Frames, Kind};
use super::payload::{Decoder, Payload};
use crate::{Damage, FORMAT_VERSION, Interaction, Source};

/// Why a record cannot be read.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum ReadError {
    #[error("Invalid record buffer: {0}")]
    Invalid(#[from] Damage),
    #[error("the record is in format {0}, and this dacapo reads up to format {FORMAT_VERSION}: use a newer dacapo")]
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

impl Reader<BufReader<File>> {
    /// Opens a file and reads its header.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Self::new(BufReader::new(File::open(path)?))
    }
}

impl<R: Read> Reader<R> {
    /// Reads the header.
    pub fn new(input: R) -> Result<Self, ReadError> {
        let mut frames = Frames::new(input)?;
        let mut decoder = Decoder::default();
        let (bytes, offset) = frames.next()?;
        let Some(Payload::Source(source)) = decoder.decode(bytes) else {
            return Err(Damage::Nonsense(offset).into());
        };
        Ok(Self { frames, decoder, source: *source, count: 0, is_done: false })
    }

    /// Where the record came from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Whether this is the journal of a capture that did not end well.
    pub fn is_journal(&self) -> bool {
        self.frames.kind == Kind::Journal
    }

    /// Reads to the end, and gives the number of interactions.
    pub fn verify(mut self) -> Result<u64, ReadError> {
        while self.read()?.is_some() {}
        Ok(self.count)
    }

    fn read(&mut self) -> Result<Option<Interaction>, ReadError> {
        let is_journal = self.is_journal();
        loop {
            let (bytes, offset) = match self.frames.next() {
                Err(ReadError::Invalid(Damage::Cut(_))) if is_journal => return Ok(None),
                frame => frame?,
            };
            match self.decoder.decode(bytes) {
                Some(Payload::Interaction(interaction)) => {
                    self.count += 1;
                    return Ok(Some(interaction));
                }
                Some(Payload::Reset) => {}
                Some(Payload::End { interactions }) if interactions == self.count => {
                    return self.frames.expect_end().map(|()| None);
                }
                _ => return Err(Damage::Nonsense(offset).into()),
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Interaction, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let item = self.read().transpose();
        self.is_done = !matches!(item, Some(Ok(_)));
        item
    }
}
