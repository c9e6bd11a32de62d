//! Reading steps as a stream.

use std::fmt;
use std::io::{BufReader, Read};
use std::path::Path;

use super::cells::Cells;
use super::error::StepsError;
use super::lines::{decode, read_line};
use super::numbering::Numbering;
use super::parse::{SOURCE, Statement, Step, parse};
use crate::interaction::Interaction;
use crate::read_error::ReadError;
use crate::source::Source;
use crate::text::as_utf8;

/// Whether a record is in the text form, to judge by its name.
pub fn is_steps_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("steps")
}

/// Parses the lines of one file, in order.
#[derive(Debug, Default)]
pub(super) struct LineParser {
    pub(super) cells: Cells,
    pub(super) source: Source,
    /// That of the last line.
    pub(super) number: usize,
    numbering: Numbering,
    has_statement: bool,
}

impl LineParser {
    pub(super) fn new(cells: Cells) -> Self {
        Self {
            cells,
            ..Self::default()
        }
    }

    /// The next line's text, and what it says. A step has its ID.
    pub(super) fn next(&mut self, bytes: Vec<u8>) -> Result<(String, Statement), StepsError> {
        self.number += 1;
        let line = self.number;
        let at_line = |cause| StepsError { line, cause };
        let text = decode(bytes).map_err(at_line)?;
        let mut statement = parse(&text, &self.cells).map_err(at_line)?;
        match &mut statement {
            Statement::Nothing => return Ok((text, statement)),
            Statement::Source(_) if self.has_statement => {
                return Err(at_line(format!("`{SOURCE}` comes once, before every step")));
            }
            Statement::Source(source) => self.source = (**source).clone(),
            Statement::Step(step) => self.numbering.assign(step, line),
        }
        self.has_statement = true;
        Ok((text, statement))
    }
}

/// The interactions of a text.
pub(crate) struct StepsReader {
    input: BufReader<Box<dyn Read + Send>>,
    parser: LineParser,
    /// The first step, which was read to get past the source. It waits for its turn.
    first: Option<Box<Step>>,
}

impl StepsReader {
    pub(crate) fn new(input: impl Read + Send + 'static, cells: Cells) -> Result<Self, ReadError> {
        let mut reader = Self {
            input: BufReader::new(Box::new(as_utf8(input))),
            parser: LineParser::new(cells),
            first: None,
        };
        reader.first = reader.next_step()?;
        Ok(reader)
    }

    pub(crate) fn source(&self) -> &Source {
        &self.parser.source
    }

    /// The next interaction, and the number of its line.
    pub(crate) fn read(&mut self) -> Result<Option<(Interaction, usize)>, ReadError> {
        let step = match self.first.take() {
            None => self.next_step()?,
            first => first,
        };
        Ok(step.map(|step| (step.interaction, self.parser.number)))
    }

    fn next_step(&mut self) -> Result<Option<Box<Step>>, ReadError> {
        while let Some(line) = read_line(&mut self.input)? {
            if let (_, Statement::Step(step)) = self.parser.next(line.bytes)? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }
}

impl fmt::Debug for StepsReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parser.fmt(f)
    }
}
