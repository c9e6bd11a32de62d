//! `capture.rec`. The bytes are described in `docs/record-format.md`.

mod frames;
mod journal;
mod payload;
mod reader;
mod writer;

pub use frames::{Damage, FORMAT_VERSION};
pub use journal::Journal;
pub use reader::{ReadError, Reader};
pub use writer::{WriteError, Writer};
