//! The XML form of a record, which keeps every value.
//!
//! People edit this form, so the reader forgives what editors do (encodings, line ends, letter
//! case), refuses whatever would be lost, and names the line.

mod datum;
mod element;
mod error;
mod reader;
mod spelling;
mod tags;
mod writer;

pub(crate) use datum::parse_datum;
pub use error::XmlError;
pub use reader::XmlReader;
pub use writer::XmlWriter;
