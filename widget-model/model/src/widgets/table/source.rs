//! What an application gives a table: rows of typed values.

use jiff::civil::Date;

/// What a cell holds: `"Bolt".into()`, `12.into()`, `2.5.into()`, or a date.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum CellValue {
    /// Nothing. It sorts last, in either direction.
    #[default]
    Empty,
    /// Text, or one of a column's choices.
    Text(String),
    /// A whole number.
    Integer(i64),
    /// A number with decimals.
    Decimal(f64),
    /// A day.
    Date(Date),
}

impl From<&str> for CellValue {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for CellValue {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<i64> for CellValue {
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

impl From<f64> for CellValue {
    fn from(number: f64) -> Self {
        Self::Decimal(number)
    }
}

impl From<Date> for CellValue {
    fn from(date: Date) -> Self {
        Self::Date(date)
    }
}

impl<T: Into<Self>> From<Option<T>> for CellValue {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// The rows of a table, which asks for a cell when it needs it.
///
/// Rows and columns count from 0, in the application's own order, however the table is sorted. The
/// answers must stay the same until the table is given rows again.
pub trait TableRows: 'static {
    /// How many rows there are.
    fn count(&self) -> usize;

    /// The value of a cell.
    fn cell(&self, row: usize, column: usize) -> CellValue;

    /// What records call a row, and what a selection follows when the rows are replaced. A row with
    /// no key is recorded by its cells.
    fn key(&self, _row: usize) -> Option<String> {
        None
    }

    /// Whether a cell of an editable column may be edited.
    fn is_editable(&self, _row: usize, _column: usize) -> bool {
        true
    }
}

/// Rows with no keys. A cell that a row lacks is empty.
impl TableRows for Vec<Vec<CellValue>> {
    fn count(&self) -> usize {
        self.len()
    }

    fn cell(&self, row: usize, column: usize) -> CellValue {
        self[row].get(column).cloned().unwrap_or_default()
    }
}
