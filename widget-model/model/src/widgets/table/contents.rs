//! The application's rows as a table shows them: in which order, and how a record finds one again.
//!
//! A *row* counts in the application's order, and a *position* from the top of the table. Whatever
//! takes a pass over all the rows is worked out when it is first needed, and then kept.

use std::cell::OnceCell;
use std::cmp::Ordering;

use dacapo_target::hashing::hash_text;

use super::column::{SortKey, TableColumn};
use super::source::{CellValue, TableRows};
use crate::{Input, Refusal};

/// Of the rows that are there instead of a missing one, a refusal names so many.
const MOST_LISTED: usize = 5;

/// The direction in which a column is sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SortOrder {
    /// The least first.
    Ascending,
    /// The greatest first.
    Descending,
}

/// What a record holds for a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RowAddress {
    /// Its key, or else its cells as they are shown. There is at least one.
    pub(super) words: Vec<String>,
    /// How many rows above it have the same words.
    pub(super) occurrence: usize,
}

impl RowAddress {
    pub(super) fn add_to(&self, input: Input) -> Input {
        let input = input.with(self.occurrence as i64);
        let words = self.words.iter().map(String::as_str);
        words.fold(input, Input::with)
    }

    /// The reverse of [`add_to`](Self::add_to), for data that start at `first`.
    pub(super) fn read(input: &Input, first: usize) -> Result<Self, Refusal> {
        let words = input.texts(first + 1)?;
        Ok(Self {
            words: words.into_iter().map(str::to_owned).collect(),
            occurrence: input.count(first)?,
        })
    }
}

struct Order {
    /// By position.
    rows: Vec<usize>,
    /// By row.
    positions: Vec<usize>,
}

pub(super) struct Contents {
    /// There is at least one.
    pub(super) columns: Vec<TableColumn>,
    source: Box<dyn TableRows>,
    count: usize,
    sort: Option<(usize, SortOrder)>,
    order: OnceCell<Order>,
    /// Counts the changes of the rows, and of their order.
    revision: u64,
    /// The hash of each row's name, so that finding a row reads only those that may be it.
    name_hashes: OnceCell<Vec<u64>>,
}

impl Contents {
    pub(super) fn new(columns: Vec<TableColumn>) -> Self {
        Self {
            columns,
            source: Box::new(Vec::<Vec<CellValue>>::new()),
            count: 0,
            sort: None,
            order: OnceCell::new(),
            revision: 0,
            name_hashes: OnceCell::new(),
        }
    }

    pub(super) fn source(&self) -> &dyn TableRows {
        &*self.source
    }

    pub(super) fn set_source(&mut self, source: Box<dyn TableRows>) {
        self.count = source.count();
        self.source = source;
        self.order.take();
        self.name_hashes.take();
        self.revision += 1;
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn sort(&self) -> Option<(usize, SortOrder)> {
        self.sort
    }

    pub(super) fn set_sort(&mut self, sort: Option<(usize, SortOrder)>) {
        self.sort = sort;
        self.revision += 1;
        self.order.take();
    }

    pub(super) fn row_at(&self, position: usize) -> usize {
        self.order().map_or(position, |order| order.rows[position])
    }

    pub(super) fn position_of(&self, row: usize) -> usize {
        self.order().map_or(row, |order| order.positions[row])
    }

    /// A cell as it is shown.
    pub(super) fn text(&self, row: usize, column: usize) -> String {
        self.columns[column].shown(self.source.cell(row, column))
    }

    pub(super) fn texts(&self, row: usize) -> impl Iterator<Item = String> {
        (0..self.columns.len()).map(move |column| self.text(row, column))
    }

    /// A row's key, or else its first cell.
    pub(super) fn name(&self, row: usize) -> String {
        self.source.key(row).unwrap_or_else(|| self.text(row, 0))
    }

    pub(super) fn words(&self, row: usize) -> Vec<String> {
        match self.source.key(row) {
            Some(key) => vec![key],
            None => self.texts(row).collect(),
        }
    }

    pub(super) fn address(&self, position: usize) -> RowAddress {
        let words = self.words(self.row_at(position));
        let namesakes = self.positions_named(&words[0]).into_iter();
        let above = namesakes.take_while(|other| *other < position);
        let occurrence = above.filter(|other| self.reads(*other, &words)).count();
        RowAddress { words, occurrence }
    }

    /// Whether the row at a position has these words.
    fn reads(&self, position: usize, words: &[String]) -> bool {
        self.words(self.row_at(position)) == words
    }

    /// As in a list, a column is compared only while several rows match, so that a record outlasts
    /// a change in the later ones. If several rows remain, the occurrence chooses.
    pub(super) fn find(&self, address: &RowAddress) -> Result<usize, Refusal> {
        let RowAddress { words, occurrence } = address;
        let mut matches = self.positions_named(&words[0]);
        for (column, word) in words.iter().enumerate().take(self.columns.len()).skip(1) {
            if matches.len() <= 1 {
                break;
            }
            matches.retain(|position| self.text(self.row_at(*position), column) == *word);
        }
        if let Some(position) = matches.get(*occurrence) {
            return Ok(*position);
        }
        let mut expected = format!("the row {:?}", words.join(" | "));
        if !matches.is_empty() {
            expected = format!("occurrence {occurrence} of {expected}");
        }
        Err(Refusal::new(expected, self.present_rows()))
    }

    /// From the top.
    pub(super) fn positions_named(&self, name: &str) -> Vec<usize> {
        let hashes = self.name_hashes.get_or_init(|| {
            let names = (0..self.count).map(|row| self.name(row));
            names.map(|name| hash_text(&name)).collect()
        });
        let wanted = hash_text(name);
        let mut positions = Vec::new();
        for (row, hash) in hashes.iter().enumerate() {
            if *hash == wanted && self.name(row) == name {
                positions.push(self.position_of(row));
            }
        }
        positions.sort_unstable();
        positions
    }

    fn present_rows(&self) -> String {
        let quoted = |position| format!("{:?}", self.words(self.row_at(position)).join(" | "));
        let listed: Vec<String> = (0..self.count.min(MOST_LISTED)).map(quoted).collect();
        match self.count - listed.len() {
            _ if listed.is_empty() => "none at all".to_owned(),
            0 => format!("only {}", listed.join(", ")),
            unlisted => format!("only {} and {unlisted} more", listed.join(", ")),
        }
    }

    /// `None` while the rows are in the application's order.
    fn order(&self) -> Option<&Order> {
        let (column, direction) = self.sort?;
        Some(self.order.get_or_init(|| self.sorted(column, direction)))
    }

    fn sorted(&self, column: usize, direction: SortOrder) -> Order {
        let key_of = |row| self.columns[column].sort_key(self.source.cell(row, column));
        let keys: Vec<Option<SortKey>> = (0..self.count).map(key_of).collect();
        let mut rows: Vec<usize> = (0..self.count).collect();
        // The sort is stable, so equal cells keep the application's order in either direction.
        rows.sort_by(|one, other| match (&keys[*one], &keys[*other]) {
            (Some(one), Some(other)) if direction == SortOrder::Ascending => one.compare(other),
            (Some(one), Some(other)) => other.compare(one),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) => Ordering::Equal,
        });
        let mut positions = vec![0; self.count];
        for (position, row) in rows.iter().enumerate() {
            positions[*row] = position;
        }
        Order { rows, positions }
    }
}
