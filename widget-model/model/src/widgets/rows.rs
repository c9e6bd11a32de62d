//! The lines of combos and lists, and how a record finds one again.

use super::text_span::TextTone;
use crate::{Input, Refusal};

/// A line of a combo or a list: `"Red".into()`, or `["Bolt", "M6"].into()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    cells: Vec<String>,
    key: Option<String>,
    tone: TextTone,
}

impl Row {
    /// A row with one cell for each column.
    pub fn new<T: Into<String>>(cells: impl IntoIterator<Item = T>) -> Self {
        Self {
            cells: cells.into_iter().map(Into::into).collect(),
            key: None,
            tone: TextTone::Plain,
        }
    }

    /// Gives the row a key, which records hold in place of its text. Use it for text that is
    /// translated, or changes.
    #[must_use]
    pub fn with_key(self, key: impl Into<String>) -> Self {
        Self {
            key: Some(key.into()),
            ..self
        }
    }

    /// Colours its text, in a list.
    #[must_use]
    pub fn with_tone(self, tone: TextTone) -> Self {
        Self { tone, ..self }
    }

    /// The colour of its text.
    pub fn tone(&self) -> TextTone {
        self.tone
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
///
/// A row's address in a record is its words and its occurrence, never its position.
#[derive(Clone, Copy)]
pub(super) struct RowTable<'a> {
    pub(super) rows: &'a [Row],
    pub(super) columns: &'a [usize],
}

impl<'a> RowTable<'a> {
    /// How many rows above this one read exactly like it.
    pub(super) fn occurrence(self, index: usize) -> i64 {
        let reads_alike = |above: &usize| self.words(*above).eq(self.words(index));
        (0..index).filter(reads_alike).count() as i64
    }

    /// Adds a row's occurrence and words to an input.
    pub(super) fn with_address(self, input: Input, index: usize) -> Input {
        let input = input.with(self.occurrence(index));
        self.words(index).fold(input, Input::with)
    }

    /// The reverse of [`with_address`](Self::with_address), for data that start at `first`.
    pub(super) fn addressed(self, input: &Input, first: usize) -> Result<usize, Refusal> {
        let words = input.texts(first + 1)?;
        let occurrence = input.count(first)?;
        self.find(&words, occurrence)
    }

    /// A column is compared only while several rows match, so that a record outlasts a change in
    /// the later ones. If several rows remain, the occurrence chooses.
    pub(super) fn find(self, words: &[&str], occurrence: usize) -> Result<usize, Refusal> {
        let mut matches: Vec<usize> = (0..self.rows.len()).collect();
        for (column, word) in words.iter().enumerate() {
            matches.retain(|index| self.words(*index).nth(column) == Some(word));
            if let [only] = matches[..] {
                return Ok(only);
            }
        }
        if let Some(index) = matches.get(occurrence) {
            return Ok(*index);
        }
        let mut expected = format!("the line {}", quoted(words.iter().copied()));
        if !matches.is_empty() {
            expected = format!("occurrence {occurrence} of {expected}");
        }
        let present = (0..self.rows.len()).map(|index| quoted(self.words(index)));
        Err(Refusal::missing(expected, present))
    }

    /// Visible cells joined by a tab, and rows by a line feed.
    pub(super) fn text(self, indices: impl Iterator<Item = usize>) -> String {
        let lines: Vec<String> = indices.map(|index| self.line(index)).collect();
        lines.join("\n")
    }

    fn line(self, index: usize) -> String {
        let row = &self.rows[index];
        let cells: Vec<&str> = self
            .columns
            .iter()
            .map(|column| row.cell(*column))
            .collect();
        cells.join("\t")
    }

    /// What a record holds for a row: its key, or else its visible cells.
    fn words(self, index: usize) -> impl Iterator<Item = &'a str> {
        let row = &self.rows[index];
        let columns = if row.key.is_some() { &[] } else { self.columns };
        let cells = columns.iter().map(|column| row.cell(*column));
        row.key().into_iter().chain(cells)
    }
}

/// The words of a row or the names on a branch, as a refusal gives them.
pub(super) fn quoted<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let words: Vec<&str> = words.collect();
    format!("{:?}", words.join(" | "))
}
