//! The XML form of a record, which keeps every value.

mod elements;
mod reader;
mod spelling;
mod writer;

pub use elements::XmlError;
pub use reader::XmlReader;
pub(crate) use reader::parse_datum;
pub use writer::XmlWriter;
