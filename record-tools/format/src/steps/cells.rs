//! The words that stand for the cells of a row of data.

use std::collections::BTreeMap;

use super::error::nearest;
use super::words::{Quoting, Word};

/// What becomes of an unquoted `@name`.
#[derive(Clone, Debug, Default)]
pub enum Cells {
    /// It stays as it is, as an edit needs.
    #[default]
    Kept,
    /// It is the cell under that heading.
    Row(BTreeMap<String, String>),
    /// It is an error, as the steps are to be replayed with no row.
    NoRow,
}

impl Cells {
    /// The error is the cause.
    pub(super) fn replace(&self, word: &mut Word) -> Result<(), String> {
        if word.quoting != Quoting::Cell {
            return Ok(());
        }
        word.text = match self {
            Self::Kept => return Ok(()),
            Self::Row(row) => cell(row, &word.text[1..])?.clone(),
            Self::NoRow => {
                return Err(format!(
                    "`{0}` stands for a cell, and there is no row of data: say \
                     `SetOdtParam Data=FILE.csv` in the script, or write \"{0}\" for that text",
                    word.text
                ));
            }
        };
        word.quoting = Quoting::Bare;
        Ok(())
    }
}

/// A heading in another letter case will do, unless two differ in nothing else.
fn cell<'a>(row: &'a BTreeMap<String, String>, name: &str) -> Result<&'a String, String> {
    if let Some(cell) = row.get(name) {
        return Ok(cell);
    }
    let lower_case = name.to_lowercase();
    let mut alike = row.iter().filter(|(it, _)| it.to_lowercase() == lower_case);
    if let Some((_, cell)) = alike.next()
        && alike.next().is_none()
    {
        return Ok(cell);
    }
    let mut cause = format!("the data have no column `{name}`");
    if let Some(heading) = nearest(name, row.keys().map(String::as_str)) {
        cause += &format!("; the nearest heading is `{heading}`");
    }
    Err(cause)
}
