//! `capture.rec`. The bytes are described in `docs/record-format.md`.
//!
//! `frames` cuts a file into checksummed pieces, and `payload` says what a piece holds. `reader`
//! and `writer` join the two, as streams, so that a record of any length takes little memory.

mod frames;
mod payload;
mod reader;
mod writer;

pub(crate) use reader::BinaryReader;
pub use writer::{JournalWriter, WriteError, Writer};
