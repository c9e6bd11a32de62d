//! XML as a stream of start and end tags, each with its line.

use std::io::{self, BufRead, BufReader, Read};

use quick_xml::events::{BytesStart, Event};

use super::spelling::unspell;
use crate::LimitError;
use crate::files::decoded;
use crate::limits::{self, MAX_VALUE};

/// A longest value whose every byte takes the longest spelling, and the rest of its tag.
const MAX_TAG: usize = MAX_VALUE * 8;
const ENCODING_ADVICE: &str = "save the file as UTF-8, or as UTF-16 with a byte-order mark";

/// What is wrong with an XML record, and where.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct XmlError {
    /// Counted from 1.
    pub line: u64,
    /// What is wrong there.
    pub cause: String,
}

pub(super) fn error(line: u64, cause: impl ToString) -> XmlError {
    XmlError {
        line,
        cause: cause.to_string(),
    }
}

/// Enough of a user's text to find it by.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(40).flat_map(char::escape_debug).collect()
}

/// A start tag. Names are compared without regard to letter case.
pub(super) struct Element {
    pub(super) name: String,
    pub(super) line: u64,
    attributes: Vec<(String, String)>,
}

impl Element {
    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub(super) fn optional(&mut self, name: &str) -> Option<String> {
        let at = self
            .attributes
            .iter()
            .position(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(self.attributes.remove(at).1)
    }

    pub(super) fn required(&mut self, name: &str) -> Result<String, XmlError> {
        self.optional(name).ok_or_else(|| {
            error(
                self.line,
                format!("<{}> has no {name} attribute", self.name),
            )
        })
    }

    /// Refuses the attributes that nobody took, as they would be lost.
    pub(super) fn finish(&self) -> Result<(), XmlError> {
        match self.attributes.first() {
            Some((key, _)) => {
                let cause = format!(
                    "<{}> has an unknown or repeated attribute, {}",
                    self.name,
                    excerpt(key)
                );
                Err(error(self.line, cause))
            }
            None => Ok(()),
        }
    }

    fn new(tag: &BytesStart<'_>, line: u64) -> Result<Self, XmlError> {
        let text = |bytes| {
            str::from_utf8(bytes)
                .map_err(|_| error(line, format!("this is not UTF-8: {ENCODING_ADVICE}")))
        };
        let name = text(tag.name().into_inner())?.to_owned();
        let mut attributes = Vec::new();
        // No element has this many, so one of them is refused in any case.
        for attribute in tag.attributes().take(16) {
            let attribute = attribute
                .map_err(|cause| error(line, format!("in <{}>, {cause}", excerpt(&name))))?;
            let key = text(attribute.key.into_inner())?.to_owned();
            let raw = str::from_utf8(&attribute.value).map_err(|_| {
                error(
                    line,
                    format!("{} is not UTF-8: {ENCODING_ADVICE}", excerpt(&key)),
                )
            })?;
            if raw.contains('<') {
                return Err(error(
                    line,
                    format!(
                        "{} lacks its closing quote, or has a `<` for `&lt;`",
                        excerpt(&key)
                    ),
                ));
            }
            // XML's rule for white space that is typed straight into an attribute.
            let raw = raw.replace("\r\n", " ").replace(['\r', '\n', '\t'], " ");
            let value = quick_xml::escape::unescape(&raw).map_err(|cause| {
                error(
                    line,
                    format!(
                        "in {}, {cause}; write a plain `&` as `&amp;`",
                        excerpt(&key)
                    ),
                )
            })?;
            let value = unspell(&value).into_owned();
            limits::check_value(&value).map_err(|cause| error(line, cause))?;
            attributes.push((key, value));
        }
        Ok(Self {
            name,
            line,
            attributes,
        })
    }
}

pub(super) enum Tag {
    Start(Element),
    End,
    EndOfFile,
}

pub(super) struct Elements<'a> {
    parser: quick_xml::Reader<Counted<BufReader<Box<dyn Read + 'a>>>>,
    buffer: Vec<u8>,
}

impl<'a> Elements<'a> {
    pub(super) fn new(input: impl Read + 'a) -> Self {
        let input = BufReader::new(Box::new(decoded(input)) as Box<dyn Read>);
        let mut parser = quick_xml::Reader::from_reader(Counted {
            input,
            line: 1,
            in_tag: 0,
        });
        parser.config_mut().expand_empty_elements = true;
        Self {
            parser,
            buffer: Vec::new(),
        }
    }

    pub(super) fn line(&self) -> u64 {
        self.parser.get_ref().line
    }

    pub(super) fn next(&mut self) -> Result<Tag, XmlError> {
        loop {
            let line = self.line();
            self.buffer.clear();
            self.parser.get_mut().in_tag = 0;
            let cause = match self
                .parser
                .read_event_into(&mut self.buffer)
                .map_err(|cause| error(line, cause))?
            {
                Event::Start(tag) => return Element::new(&tag, line).map(Tag::Start),
                Event::End(_) => return Ok(Tag::End),
                Event::Eof => return Ok(Tag::EndOfFile),
                Event::Decl(_) | Event::Comment(_) | Event::PI(_) => continue,
                Event::Text(text) => match text.iter().position(|byte| !byte.is_ascii_whitespace())
                {
                    Some(at) => return Err(stray_text(line + newlines(&text[..at]), &text[at..])),
                    None => continue,
                },
                Event::DocType(_) => "a record may not have a DTD",
                _ => "text belongs in a Value attribute, not between tags",
            };
            return Err(error(line, cause));
        }
    }
}

fn stray_text(line: u64, text: &[u8]) -> XmlError {
    match str::from_utf8(text) {
        Ok(text) if !text.contains('\0') => error(
            line,
            format!("expected a tag, found `{}`", excerpt(text.trim())),
        ),
        _ => error(line, format!("this is not XML text: {ENCODING_ADVICE}")),
    }
}

fn newlines(bytes: &[u8]) -> u64 {
    bytes.iter().filter(|byte| **byte == b'\n').count() as u64
}

/// Counts lines as the parser takes them, and stops it from buffering a tag without end.
struct Counted<B> {
    input: B,
    line: u64,
    in_tag: usize,
}

impl<B: BufRead> Read for Counted<B> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(out)?;
        self.consume(length);
        Ok(length)
    }
}

impl<B: BufRead> BufRead for Counted<B> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.in_tag > MAX_TAG {
            return Err(io::Error::other(LimitError::Value));
        }
        self.input.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        if length > 0 {
            self.line += self
                .input
                .fill_buf()
                .map_or(0, |bytes| newlines(&bytes[..length]));
            self.in_tag += length;
            self.input.consume(length);
        }
    }
}
