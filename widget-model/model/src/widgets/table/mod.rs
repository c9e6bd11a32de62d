//! A table of any length, whose rows the application gives on demand.
//!
//! `widget` is the table, `input` spells what is done to it, and `behaviour` applies that.
//! `contents` puts the rows of a `source` in order and finds them again, by the types of each
//! `column`, and `keyed_selection` and a `bookmark` follow them when they are replaced. `texts`
//! gives the properties, in which a `digest` stands for a long table, by `hashing` and a `checksum`.

mod behaviour;
mod bookmark;
mod column;
mod contents;
mod digest;
mod input;
mod keyed_selection;
mod source;
mod texts;
mod widget;

pub use self::bookmark::RowBookmark;
pub use self::column::{TableColumn, WIDTHS};
pub use self::contents::SortOrder;
pub use self::input::TableInput;
pub use self::source::{CellValue, TableRows};
pub use self::widget::{CellEdited, ColumnsChanged, RowsCopied, Table};
