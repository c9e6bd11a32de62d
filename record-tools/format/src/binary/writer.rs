//! Writing a record as a stream.

use std::io::{self, Write};

use super::frames::{Chain, Kind};
use super::payload::Encoder;
use crate::{Interaction, LimitError, Source, limits};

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
pub(super) struct Mark {
    pub(super) offset: u64,
    chain: Chain,
    count: u64,
    known: usize,
}

/// Writes interactions, each with one call to its output. Without [`finish`](Self::finish) the record is invalid.
#[derive(Debug)]
pub struct Writer<W> {
    pub(super) output: W,
    encoder: Encoder,
    chain: Chain,
    offset: u64,
    count: u64,
    payload: Vec<u8>,
    frame: Vec<u8>,
}

impl<W: Write> Writer<W> {
    /// Writes the header.
    pub fn new(output: W, source: &Source) -> Result<Self, WriteError> {
        Self::of_kind(Kind::Sealed, output, source)
    }

    pub(super) fn of_kind(kind: Kind, output: W, source: &Source) -> Result<Self, WriteError> {
        let (mut frame, mut payload) = (Vec::new(), Vec::new());
        let chain = Chain::header(kind, &mut frame);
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
        self.write_marked(interaction).map(|_| ())
    }

    /// Writes the end mark, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        Encoder::end(self.count, &mut self.payload);
        self.emit()?;
        self.output.flush()?;
        Ok(self.output)
    }

    /// Appends an interaction, and gives the place just before it.
    pub(super) fn write_marked(&mut self, interaction: &Interaction) -> Result<Mark, WriteError> {
        limits::check(interaction)?;
        if self.encoder.is_full() {
            self.encoder.reset(&mut self.payload);
            self.emit()?;
        }
        let mark = Mark {
            offset: self.offset,
            chain: self.chain,
            count: self.count,
            known: self.encoder.known(),
        };
        self.encoder.interaction(interaction, &mut self.payload);
        self.emit()?;
        self.count += 1;
        Ok(mark)
    }

    /// Forgets the last interaction. The caller takes its bytes out of the output.
    pub(super) fn go_back(&mut self, mark: Mark) {
        (self.offset, self.chain, self.count) = (mark.offset, mark.chain, mark.count);
        self.encoder.forget_from(mark.known);
    }

    fn emit(&mut self) -> io::Result<()> {
        self.chain.frame(&self.payload, &mut self.frame);
        self.offset += self.frame.len() as u64;
        let written = self.output.write_all(&self.frame);
        self.payload.clear();
        self.frame.clear();
        written
    }
}
