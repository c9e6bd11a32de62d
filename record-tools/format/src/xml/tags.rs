//! XML as a stream of start and end tags, each with its line.

use std::io::{self, BufRead, BufReader, Read};

use quick_xml::events::Event;

use super::element::Element;
use super::error::{ENCODING_ADVICE, XmlError, excerpt};
use crate::limits::{LimitError, MAX_VALUE};
use crate::text::as_utf8;

/// A longest value whose every byte takes the longest spelling, and the rest of its tag.
const MAX_TAG: usize = MAX_VALUE * 8;

pub(super) enum Tag {
    Start(Element),
    End,
    EndOfFile,
}

pub(super) struct Tags<'a> {
    parser: quick_xml::Reader<LineCounter<BufReader<Box<dyn Read + 'a>>>>,
    buffer: Vec<u8>,
}

impl<'a> Tags<'a> {
    pub(super) fn new(input: impl Read + 'a) -> Self {
        let text: Box<dyn Read + 'a> = Box::new(as_utf8(input));
        let mut parser = quick_xml::Reader::from_reader(LineCounter {
            input: BufReader::new(text),
            line: 1,
            tag_length: 0,
        });
        // So that `<Data/>` and `<Data></Data>` read alike.
        parser.config_mut().expand_empty_elements = true;
        Self {
            parser,
            buffer: Vec::new(),
        }
    }

    /// An error at the line that has been reached.
    pub(super) fn error(&self, cause: impl ToString) -> XmlError {
        XmlError::new(self.line(), cause)
    }

    /// Skips comments and white space, and refuses all else that is no tag.
    pub(super) fn next(&mut self) -> Result<Tag, XmlError> {
        loop {
            let line = self.line();
            self.buffer.clear();
            self.parser.get_mut().tag_length = 0;
            let event = self.parser.read_event_into(&mut self.buffer);
            match event.map_err(|cause| XmlError::new(line, cause))? {
                Event::Start(tag) => return Element::new(&tag, line).map(Tag::Start),
                Event::End(_) => return Ok(Tag::End),
                Event::Eof => return Ok(Tag::EndOfFile),
                Event::Decl(_) | Event::Comment(_) | Event::PI(_) => {}
                Event::Text(text) => expect_blank(&text, line)?,
                Event::DocType(_) => {
                    return Err(XmlError::new(line, "a record may not have a DTD"));
                }
                _ => {
                    let cause = "text belongs in a Value attribute, not between tags";
                    return Err(XmlError::new(line, cause));
                }
            }
        }
    }

    fn line(&self) -> u64 {
        self.parser.get_ref().line
    }
}

/// Refuses text between tags, which starts at this line, unless it is white space.
fn expect_blank(text: &[u8], first_line: u64) -> Result<(), XmlError> {
    let Some(start) = text.iter().position(|byte| !byte.is_ascii_whitespace()) else {
        return Ok(());
    };
    let (blank, stray) = text.split_at(start);
    let cause = match str::from_utf8(stray) {
        // UTF-16 with no byte-order mark passes for UTF-8 with many NULs.
        Ok(stray) if !stray.contains('\0') => {
            format!("expected a tag, found `{}`", excerpt(stray.trim()))
        }
        _ => format!("this is not XML text: {ENCODING_ADVICE}"),
    };
    Err(XmlError::new(first_line + newlines(blank), cause))
}

fn newlines(bytes: &[u8]) -> u64 {
    bytes.iter().filter(|byte| **byte == b'\n').count() as u64
}

/// Counts lines as the parser takes them, and stops it from buffering a tag without end.
struct LineCounter<B> {
    input: B,
    line: u64,
    /// How many bytes the parser has taken for the tag that it is at.
    tag_length: usize,
}

impl<B: BufRead> Read for LineCounter<B> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(out)?;
        self.consume(length);
        Ok(length)
    }
}

impl<B: BufRead> BufRead for LineCounter<B> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.tag_length > MAX_TAG {
            return Err(io::Error::other(LimitError::Value));
        }
        self.input.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        if length == 0 {
            return;
        }
        // The bytes are still in the buffer, so this reads nothing.
        if let Ok(bytes) = self.input.fill_buf() {
            self.line += newlines(&bytes[..length]);
        }
        self.tag_length += length;
        self.input.consume(length);
    }
}
