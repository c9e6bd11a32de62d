//! Reading a record in either form, as a stream.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::binary::BinaryReader;
use crate::interaction::Interaction;
use crate::read_error::ReadError;
use crate::source::Source;
use crate::steps::{Cells, StepsReader, is_steps_file};

/// The interactions of a record or a journal, in order. It stops after its first error.
#[derive(Debug)]
pub struct Reader<R> {
    form: Form<R>,
    line: Option<usize>,
    is_done: bool,
}

#[derive(Debug)]
enum Form<R> {
    Binary(Box<BinaryReader<R>>),
    Text(Box<StepsReader>),
}

impl Reader<File> {
    /// Opens a file and reads its header. It holds text if its name ends with `.steps`.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Self::open_with(path, Cells::Kept)
    }

    /// The same, and says what becomes of each `@name` in a text.
    pub fn open_with(path: &Path, cells: Cells) -> Result<Self, ReadError> {
        let file = File::open(path)?;
        if !is_steps_file(path) {
            return Self::new(file);
        }
        let reader = StepsReader::new(file, cells)?;
        Ok(Self::of(Form::Text(Box::new(reader))))
    }
}

impl<R: Read> Reader<R> {
    /// Reads the header of a binary record. The input needs no buffer.
    pub fn new(input: R) -> Result<Self, ReadError> {
        Ok(Self::of(Form::Binary(Box::new(BinaryReader::new(input)?))))
    }

    fn of(form: Form<R>) -> Self {
        Self {
            form,
            line: None,
            is_done: false,
        }
    }

    /// Where the record came from.
    pub fn source(&self) -> &Source {
        match &self.form {
            Form::Binary(reader) => reader.source(),
            Form::Text(reader) => reader.source(),
        }
    }

    /// Whether this is the journal of a capture that did not end well.
    pub fn is_journal(&self) -> bool {
        matches!(&self.form, Form::Binary(reader) if reader.is_journal())
    }

    /// In a text, the number of the line of the interaction that was read last.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Verifies every checksum or line to the end, and counts the interactions.
    pub fn verify(self) -> Result<u64, ReadError> {
        match self.form {
            Form::Binary(reader) => reader.verify(),
            Form::Text(mut reader) => {
                let mut count = 0;
                while reader.read()?.is_some() {
                    count += 1;
                }
                Ok(count)
            }
        }
    }

    /// As [`next`](Iterator::next), and with no allocation in a binary record.
    ///
    /// At the end it gives `false`, and `into` is left as it is.
    pub fn read_into(&mut self, into: &mut Interaction) -> Result<bool, ReadError> {
        if self.is_done {
            return Ok(false);
        }
        let read = self.advance(into);
        self.is_done = !matches!(read, Ok(true));
        read
    }

    fn advance(&mut self, into: &mut Interaction) -> Result<bool, ReadError> {
        let step = match &mut self.form {
            Form::Binary(reader) => return reader.read_into(into),
            Form::Text(reader) => reader.read()?,
        };
        let Some((interaction, line)) = step else {
            return Ok(false);
        };
        *into = interaction;
        self.line = Some(line);
        Ok(true)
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
