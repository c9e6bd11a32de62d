//! Text as people save it, in any editor and on any system.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// UTF-8 from a stream of UTF-8, or of UTF-16 with a byte-order mark.
pub(crate) fn as_utf8(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .utf8_passthru(true)
        .build(bytes)
}

/// Reads UTF-8, or UTF-16 with a byte-order mark. Every line end becomes a line feed.
pub fn decode_text(bytes: impl Read) -> io::Result<String> {
    let text = io::read_to_string(as_utf8(bytes))?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
