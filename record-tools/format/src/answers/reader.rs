//! Reading a file of answers, one exchange at a time.

use std::io::{self, BufRead, BufReader, Read};
use std::mem;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::de::IgnoredAny;

use super::error::AnswersError;
use super::exchange::{Exchange, Label, Moment, Verb};
use super::heading::{self, HEADER_LINE, HEADER_START, Heading, INDENT, SHARED, VERSION};
use crate::text::as_utf8;

type NumberedLine = (usize, String);

/// The exchanges of a file, in its order. It takes the memory of one, and of the shared values.
///
/// Each value is valid JSON, and each answer or item has had its call or stream.
pub struct AnswersReader {
    text: BufReader<Box<dyn Read>>,
    /// The line that was read last, without its end. `None` at the end of the file.
    line: Option<String>,
    number: usize,
    /// Those that wait for the next heading.
    comments: Vec<String>,
    shared: HashMap<u64, Arc<str>>,
    /// The streams, and the calls that have no answer yet.
    open: HashSet<(Verb, Label)>,
}

impl AnswersReader {
    /// Reads the header.
    pub fn new(bytes: impl Read + 'static) -> Result<Self, AnswersError> {
        let mut reader = Self {
            text: BufReader::new(Box::new(as_utf8(bytes))),
            line: None,
            number: 0,
            comments: Vec::new(),
            shared: HashMap::default(),
            open: HashSet::default(),
        };
        reader.advance()?;
        while reader.line.as_deref() == Some("") {
            reader.advance()?;
        }
        reader.verify_header()?;
        reader.advance()?;

        let (value, _) = reader.read_body()?;
        if let Some((line, _)) = value.first() {
            let cause = "a heading such as `[CR1] call \"Name\"` must come first, at the margin";
            return Err(AnswersError::at(*line, cause));
        }
        Ok(reader)
    }

    /// The comments after the last exchange, once that has been read.
    pub fn into_closing_comments(self) -> Vec<String> {
        self.comments
    }

    fn verify_header(&self) -> Result<(), AnswersError> {
        let header = self.line.as_deref().unwrap_or_default();
        let header = header.trim().to_lowercase();
        let version = header.strip_prefix(HEADER_START);
        let cause = match version.and_then(|it| it.parse::<u64>().ok()) {
            Some(version) if version <= VERSION => return Ok(()),
            Some(version) => format!(
                "it is in format {version}, and this dacapo reads up to format {VERSION}: \
                 use a newer dacapo"
            ),
            None if header.contains('\r') => "its lines end with CR alone".to_owned(),
            None => format!("it does not start with `{HEADER_LINE}`"),
        };
        Err(AnswersError::at(self.number.max(1), cause))
    }

    fn advance(&mut self) -> Result<(), AnswersError> {
        let mut line = self.line.take().unwrap_or_default();
        line.clear();
        match self.text.read_line(&mut line) {
            Ok(0) => return Ok(()),
            Ok(_) => {}
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                let cause = "it is neither UTF-8, nor UTF-16 with a byte-order mark";
                return Err(AnswersError::at(self.number + 1, cause));
            }
            Err(error) => return Err(error.into()),
        }
        self.number += 1;
        line.truncate(line.trim_end().len());
        self.line = Some(line);
        Ok(())
    }

    /// Reads up to the next heading. Gives the lines of the value, and the comments among them.
    fn read_body(&mut self) -> Result<(Vec<NumberedLine>, Vec<String>), AnswersError> {
        let mut value = Vec::new();
        let mut inner_comments = Vec::new();
        while let Some(line) = self.line.as_deref().filter(|it| !heading::is_heading(it)) {
            if line.trim_start().starts_with('#') {
                self.comments.push(line.trim_start().to_owned());
            } else if !line.is_empty() {
                let unindented = line.strip_prefix(INDENT).unwrap_or(line);
                value.push((self.number, unindented.to_owned()));
                inner_comments.append(&mut self.comments);
            }
            self.advance()?;
        }
        Ok((value, inner_comments))
    }

    fn read_exchange(&mut self) -> Result<Option<Exchange>, AnswersError> {
        let mut comments = Vec::new();
        while let Some(text) = &self.line {
            let line = self.number;
            let heading = heading::parse(text).map_err(|cause| AnswersError::at(line, cause))?;
            comments.extend(mem::take(&mut self.comments));
            self.advance()?;
            let (lines, inner_comments) = self.read_body()?;
            comments.extend(inner_comments);
            let value = self.value_of(&lines, line)?;

            match heading {
                Heading::Shared(number) => {
                    self.shared.insert(number, value);
                }
                Heading::Exchange(mut exchange) => {
                    exchange.value = value;
                    exchange.comments = comments;
                    exchange.line = line;
                    self.follow(&exchange)?;
                    return Ok(Some(exchange));
                }
            }
        }
        // Those of a shared value that nothing follows.
        self.comments.splice(..0, comments);
        Ok(None)
    }

    fn value_of(&self, lines: &[NumberedLine], heading: usize) -> Result<Arc<str>, AnswersError> {
        let text: Arc<str> = match lines {
            [] => return Err(AnswersError::at(heading, "no value follows this heading")),
            [(line, text)] => match heading::shared_number(text.trim()) {
                Some(number) => return self.shared_value(number, *line),
                None => text.as_str().into(),
            },
            _ => {
                let texts: Vec<&str> = lines.iter().map(|(_, text)| text.as_str()).collect();
                texts.join("\n").into()
            }
        };
        let Err(error) = serde_json::from_str::<IgnoredAny>(&text) else {
            return Ok(text);
        };
        let (line, _) = lines[error.line().clamp(1, lines.len()) - 1];
        let cause = format!("the value is not JSON: {}", without_position(&error));
        Err(AnswersError::at(line, cause))
    }

    fn shared_value(&self, number: u64, line: usize) -> Result<Arc<str>, AnswersError> {
        let value = self.shared.get(&number).cloned();
        value.ok_or_else(|| AnswersError::at(line, format!("no `({SHARED} {number})` is above")))
    }

    /// Keeps track of what is open, and refuses an answer or an item that belongs to nothing.
    fn follow(&mut self, exchange: &Exchange) -> Result<(), AnswersError> {
        let label = exchange.label.clone();
        let cause = match exchange.verb {
            Verb::Read => return Ok(()),
            Verb::Call | Verb::Stream => {
                self.open.insert((exchange.verb, label));
                return Ok(());
            }
            Verb::Answer if self.open.remove(&(Verb::Call, label.clone())) => return Ok(()),
            Verb::Answer => "no call above waits for this answer",
            Verb::Item if !matches!(exchange.moment, Moment::Step(_)) => {
                "an item needs the ID of the step at which it arrives"
            }
            Verb::Item if self.open.contains(&(Verb::Stream, label)) => return Ok(()),
            Verb::Item => "no stream above has the name of this item",
        };
        Err(AnswersError::at(exchange.line, cause))
    }
}

impl Iterator for AnswersReader {
    type Item = Result<Exchange, AnswersError>;

    fn next(&mut self) -> Option<Self::Item> {
        let read = self.read_exchange();
        if read.is_err() {
            self.line = None;
        }
        read.transpose()
    }
}

/// serde_json counts from the start of the value, which would mislead a reader of the file.
pub fn without_position(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    text.strip_suffix(&position).unwrap_or(&text).to_owned()
}
