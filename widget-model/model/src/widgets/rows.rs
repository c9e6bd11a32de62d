//! The lines of combos and lists, and how a record finds one again.

use crate::{Input, Refusal};

/// A line of a combo or a list: `"Red".into()`, or `["Bolt", "M6"].into()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    cells: Vec<String>,
    key: Option<String>,
}

impl Row {
    /// A row with one cell for each column.
    pub fn new<T: Into<String>>(cells: impl IntoIterator<Item = T>) -> Self {
        Self {
            cells: cells.into_iter().map(Into::into).collect(),
            key: None,
        }
    }

    /// Gives the row a key, which records hold in place of its text. Use it for text that is translated, or changes.
    #[must_use]
    pub fn with_key(self, key: impl Into<String>) -> Self {
        Self {
            key: Some(key.into()),
            ..self
        }
    }

    /// The text in a column, which is empty if the row has no such cell.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The key, if it was given one.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }
}

impl From<&str> for Row {
    fn from(text: &str) -> Self {
        Self::new([text])
    }
}

impl From<String> for Row {
    fn from(text: String) -> Self {
        Self::new([text])
    }
}

impl<T: Into<String>, const N: usize> From<[T; N]> for Row {
    fn from(cells: [T; N]) -> Self {
        Self::new(cells)
    }
}

/// Rows, as read through their visible columns.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub(super) rows: &'a [Row],
    pub(super) columns: &'a [usize],
}

impl<'a> Reading<'a> {
    /// What a record holds for a row: its key, or else its visible cells.
    pub(super) fn words(self, row: &'a Row) -> impl Iterator<Item = &'a str> {
        let columns = if row.key.is_some() { &[] } else { self.columns };
        row.key()
            .into_iter()
            .chain(columns.iter().map(|column| row.cell(*column)))
    }

    /// How many rows above this one read exactly like it.
    pub(super) fn occurrence(self, index: usize) -> i64 {
        self.rows[..index]
            .iter()
            .filter(|row| self.words(row).eq(self.words(&self.rows[index])))
            .count() as i64
    }

    /// Adds a row's occurrence and words to an input.
    pub(super) fn address(self, input: Input, index: usize) -> Input {
        self.words(&self.rows[index])
            .fold(input.with(self.occurrence(index)), Input::with)
    }

    /// The reverse of [`address`](Self::address), for data that start at `at`.
    pub(super) fn addressed(self, input: &Input, at: usize) -> Result<usize, Refusal> {
        self.find(&input.texts(at + 1)?, input.count(at)?)
    }

    /// A column is compared only while several rows match. If several remain, the occurrence chooses.
    pub(super) fn find(self, words: &[&str], occurrence: usize) -> Result<usize, Refusal> {
        let mut matches: Vec<usize> = (0..self.rows.len()).collect();
        for (column, word) in words.iter().enumerate() {
            matches.retain(|index| self.words(&self.rows[*index]).nth(column) == Some(word));
            if let [only] = matches[..] {
                return Ok(only);
            }
        }
        matches.get(occurrence).copied().ok_or_else(|| {
            let which = if matches.is_empty() {
                String::new()
            } else {
                format!("occurrence {occurrence} of ")
            };
            let present = self.rows.iter().map(|row| quoted(self.words(row)));
            Refusal::missing(
                format!("{which}the line {}", quoted(words.iter().copied())),
                present,
            )
        })
    }

    /// Visible cells joined by a tab, and rows by a line feed.
    pub(super) fn text(self, indices: impl Iterator<Item = usize>) -> String {
        let line = |index: usize| {
            self.columns
                .iter()
                .map(|column| self.rows[index].cell(*column))
                .collect::<Vec<_>>()
        };
        indices
            .map(|index| line(index).join("\t"))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

pub(super) fn quoted<'a>(words: impl Iterator<Item = &'a str>) -> String {
    format!("{:?}", words.collect::<Vec<_>>().join(" | "))
}
