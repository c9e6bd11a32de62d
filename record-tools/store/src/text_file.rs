//! Reading the text files that people edit.

use std::fs::File;
use std::io;
use std::path::Path;

use dacapo_format::decode_text;

/// Reads a file of UTF-8, or of UTF-16 with a byte-order mark. Every line end becomes a line feed.
pub fn read_text(path: &Path) -> io::Result<String> {
    decode_text(File::open(path)?)
}

/// The text of a file that need not exist.
pub(crate) fn read_optional(path: &Path) -> io::Result<Option<String>> {
    match read_text(path) {
        Ok(text) => Ok(Some(text)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// The trimmed lines that are neither blank nor comments, with their numbers.
pub(crate) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let numbered = (1..).zip(text.lines().map(str::trim));
    numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}
