//! The lines of a file as any editor saves it, and the way back to the same bytes.

use std::io::{self, BufRead};

const UTF_8_MARK: [u8; 3] = [0xef, 0xbb, 0xbf];
const UTF_16_LE_MARK: [u8; 2] = [0xff, 0xfe];
const UTF_16_BE_MARK: [u8; 2] = [0xfe, 0xff];

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Encoding {
    #[default]
    Utf8,
    Utf8WithMark,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    pub(super) fn of(bytes: &[u8]) -> Self {
        if bytes.starts_with(&UTF_8_MARK) {
            Self::Utf8WithMark
        } else if bytes.starts_with(&UTF_16_LE_MARK) {
            Self::Utf16Le
        } else if bytes.starts_with(&UTF_16_BE_MARK) {
            Self::Utf16Be
        } else {
            Self::Utf8
        }
    }

    pub(super) fn encode(self, text: String) -> Vec<u8> {
        let units = "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into_bytes(),
            Self::Utf8WithMark => [&UTF_8_MARK, text.as_bytes()].concat(),
            Self::Utf16Le => units.flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => units.flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// The bytes of a text whose lines end with line feeds, with the encoding and the line ends of `model`.
pub fn saved_like(text: &str, model: &[u8]) -> Vec<u8> {
    let first_line = read_line(&mut io::BufReader::new(crate::text::as_utf8(model)));
    let text = match first_line {
        Ok(Some(line)) if !line.end.is_empty() => text.replace('\n', line.end),
        _ => text.to_owned(),
    };
    Encoding::of(model).encode(text)
}

/// A line, and what ends it. Only the last can end with nothing.
pub(super) struct RawLine {
    pub(super) bytes: Vec<u8>,
    pub(super) end: &'static str,
}

/// The next line, which may end with a line feed, a carriage return or both.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<RawLine>> {
    let mut bytes = Vec::new();
    loop {
        let buffer = input.fill_buf()?;
        if buffer.is_empty() {
            return Ok((!bytes.is_empty()).then_some(RawLine { bytes, end: "" }));
        }
        let found = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let length = found.unwrap_or(buffer.len());
        let is_line_feed = buffer.get(length) == Some(&b'\n');
        bytes.extend_from_slice(&buffer[..length]);
        input.consume(length);
        if found.is_none() {
            continue;
        }
        input.consume(1);
        let end = if is_line_feed {
            "\n"
        } else if input.fill_buf()?.first() == Some(&b'\n') {
            input.consume(1);
            "\r\n"
        } else {
            "\r"
        };
        return Ok(Some(RawLine { bytes, end }));
    }
}

/// The error is the cause.
pub(super) fn decode(bytes: Vec<u8>) -> Result<String, String> {
    if bytes.starts_with(b"\x89DACAPO") {
        return Err("this is a binary record, whose file must be named capture.rec".to_owned());
    }
    if bytes.contains(&0) {
        let cause = "it has a zero byte, as UTF-16 with no byte-order mark has; save it as UTF-8";
        return Err(cause.to_owned());
    }
    String::from_utf8(bytes).map_err(|_| "it is not in UTF-8; save the file as that".to_owned())
}
