//! Writing a record as a stream.

use std::io::{self, Write};

use super::frames::{Chain, Kind};
use super::payload::Encoder;
use crate::interaction::Interaction;
use crate::limits::{self, LimitError};
use crate::source::Source;

/// Why a record cannot be written.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum WriteError {
    #[error(transparent)]
    Limit(#[from] LimitError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A place between two frames, to which a writer can go back.
#[derive(Clone, Copy, Debug)]
struct Mark {
    offset: u64,
    chain: Chain,
    count: u64,
    known_strings: usize,
}

/// Writes interactions, each with one call to its output.
///
/// Without [`finish`](Self::finish) the record is invalid.
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    encoder: Encoder,
    chain: Chain,
    offset: u64,
    count: u64,
    /// This and `frame` are empty between writes, and are kept only for their memory.
    payload: Vec<u8>,
    frame: Vec<u8>,
}

impl<W: Write> Writer<W> {
    /// Writes the header.
    pub fn new(output: W, source: &Source) -> Result<Self, WriteError> {
        Self::of_kind(Kind::Sealed, output, source)
    }

    fn of_kind(kind: Kind, output: W, source: &Source) -> Result<Self, WriteError> {
        // The header goes out with the first frame, so that no file holds one without the other.
        let mut frame = Vec::new();
        let chain = Chain::header(kind, &mut frame);
        let mut payload = Vec::new();
        Encoder::source(source, &mut payload);
        if payload.len() > limits::MAX_TEXT {
            return Err(LimitError::Text.into());
        }
        let mut writer = Self {
            output,
            encoder: Encoder::default(),
            chain,
            offset: 0,
            count: 0,
            payload,
            frame,
        };
        writer.emit()?;
        Ok(writer)
    }

    /// Appends an interaction.
    pub fn write(&mut self, interaction: &Interaction) -> Result<(), WriteError> {
        self.write_marked(interaction)?;
        Ok(())
    }

    /// Writes the end mark, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        Encoder::end(self.count, &mut self.payload);
        self.emit()?;
        self.output.flush()?;
        Ok(self.output)
    }

    /// Appends an interaction, and gives the place just before it.
    fn write_marked(&mut self, interaction: &Interaction) -> Result<Mark, WriteError> {
        limits::check(interaction)?;
        if self.encoder.is_full() {
            self.encoder.reset(&mut self.payload);
            self.emit()?;
        }
        let mark = Mark {
            offset: self.offset,
            chain: self.chain,
            count: self.count,
            known_strings: self.encoder.known(),
        };
        self.encoder.interaction(interaction, &mut self.payload);
        self.emit()?;
        self.count += 1;
        Ok(mark)
    }

    /// Forgets the last interaction. The caller takes its bytes out of the output.
    fn go_back(&mut self, mark: Mark) {
        self.offset = mark.offset;
        self.chain = mark.chain;
        self.count = mark.count;
        self.encoder.forget_from(mark.known_strings);
    }

    /// Writes the payload as a frame.
    fn emit(&mut self) -> io::Result<()> {
        self.chain.frame(&self.payload, &mut self.frame);
        self.offset += self.frame.len() as u64;
        let written = self.output.write_all(&self.frame);
        self.payload.clear();
        self.frame.clear();
        written
    }
}

/// Writes a journal: a record that is sound with no end mark, and can take back its last entry.
#[derive(Debug)]
pub struct JournalWriter<W> {
    writer: Writer<W>,
    before_last: Option<Mark>,
}

impl<W: Write> JournalWriter<W> {
    /// Writes the header.
    pub fn new(output: W, source: &Source) -> Result<Self, WriteError> {
        Ok(Self {
            writer: Writer::of_kind(Kind::Journal, output, source)?,
            before_last: None,
        })
    }

    /// Appends an interaction.
    pub fn write(&mut self, interaction: &Interaction) -> Result<(), WriteError> {
        self.before_last = Some(self.writer.write_marked(interaction)?);
        Ok(())
    }

    /// Takes back the last interaction, if that has not been done already.
    ///
    /// `truncate` must cut the output to the length that it is given, and move to that place.
    pub fn retract(
        &mut self,
        truncate: impl FnOnce(&mut W, u64) -> io::Result<()>,
    ) -> io::Result<()> {
        if let Some(mark) = self.before_last.take() {
            truncate(&mut self.writer.output, mark.offset)?;
            self.writer.go_back(mark);
        }
        Ok(())
    }

    /// Gives the output back, with no end mark.
    pub fn into_inner(self) -> W {
        self.writer.output
    }
}
