//! The XML form of a record, which keeps every value.

mod elements;
mod reader;
mod spelling;
mod writer;

pub use elements::XmlError;
pub use reader::XmlReader;
pub use writer::XmlWriter;
