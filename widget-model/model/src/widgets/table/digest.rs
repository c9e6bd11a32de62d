//! A few lines that stand for all the cells of a long table, and what a change in them means.
//!
//! There is a line for the rows, with a short hash of each stretch of them, and a line for each
//! column. That has a sum which is the same in any order, and a [`Checksum`] which is not. So a
//! difference is always traced to its columns and its stretches, and to its very cells if a column
//! has no more than two wrong ones.

use std::cell::OnceCell;

use dacapo_target::Mask;
use dacapo_target::hashing::{Checksum, hash_text, mix};

use super::contents::Contents;
use crate::widgets::tones;

const ROWS_LABEL: &str = "(rows) ";
const MOST_STRETCHES: usize = 16;
/// So many texts are masked in one go.
const BATCH: usize = 512;

/// The hash of every cell as it is shown. They go by row, so they outlast a sort.
struct Hashes {
    names: Vec<u64>,
    columns: Vec<Vec<u64>>,
}

/// Reads the cells once for each set of rows, and sums them once for each order.
#[derive(Default)]
pub(super) struct Digest {
    hashes: OnceCell<Hashes>,
    lines: OnceCell<Vec<String>>,
    tones: OnceCell<String>,
}

impl Digest {
    pub(super) fn forget_order(&mut self) {
        self.lines.take();
        self.tones.take();
    }

    /// The property `tones`, such as `Due: 1-2 danger; Status: 4 muted`.
    pub(super) fn tones(&self, contents: &Contents) -> &str {
        self.tones.get_or_init(|| {
            let columns = 0..contents.columns.len();
            let toned: Vec<String> = columns
                .filter_map(|it| column_tones(contents, it))
                .collect();
            toned.join("; ")
        })
    }

    /// Each text goes through `mask` first, or a cell with a path would differ between machines.
    pub(super) fn lines(&self, contents: &Contents, mask: Mask<'_>) -> &[String] {
        self.lines.get_or_init(|| {
            let hashes = self.hashes.get_or_init(|| Hashes::read(contents, mask));
            let mut lines = vec![rows_line(contents, hashes)];
            let columns = 0..contents.columns.len();
            lines.extend(columns.map(|column| column_line(contents, hashes, column)));
            lines
        })
    }

    /// Says where the table differs from one whose digest had the `expected` lines.
    pub(super) fn explain(&self, contents: &Contents, expected: &[&str]) -> Vec<String> {
        let Some((rows, columns)) = self.lines.get().and_then(|lines| lines.split_first()) else {
            return Vec::new();
        };
        let expected_after = |label: &str| expected.iter().find_map(|it| it.strip_prefix(label));
        let expected_rows = expected_after(ROWS_LABEL).and_then(Stretches::parse);
        let found_rows = Stretches::parse(&rows[ROWS_LABEL.len()..]);

        let mut findings = Findings::default();
        for (column, line) in columns.iter().enumerate() {
            let label = column_label(contents, column);
            if let Some(expected) = expected_after(&label).and_then(Sums::parse)
                && let Some(found) = Sums::parse(&line[label.len()..])
            {
                findings.compare(contents, column, expected, found);
            }
        }

        let mut notes = Vec::new();
        let is_pinned_down = findings.is_pinned_down();
        if let Some((expected, found)) = expected_rows.zip(found_rows) {
            if expected.count != found.count {
                // Every cell below has moved, so the columns have nothing to add.
                let wanted = expected.count;
                let found = found.count;
                notes.push(format!(
                    "the table has {found} rows, and should have {wanted}"
                ));
                findings = Findings::default();
            }
            if !is_pinned_down || expected.count != found.count {
                notes.extend(found.place_of_difference(&expected, contents));
            }
        }
        notes.splice(0..0, findings.into_notes(contents));
        notes
    }
}

impl Hashes {
    fn read(contents: &Contents, mask: Mask<'_>) -> Self {
        let count = contents.count();
        let mut hashes = Self {
            names: Vec::with_capacity(count),
            columns: vec![Vec::new(); contents.columns.len()],
        };
        for start in (0..count).step_by(BATCH) {
            let rows = start..count.min(start + BATCH);
            let names = rows.clone().map(|row| contents.name(row));
            hashes.names.extend(hash_masked(names.collect(), mask));
            for (column, hashes) in hashes.columns.iter_mut().enumerate() {
                let texts = rows.clone().map(|row| contents.text(row, column));
                hashes.extend(hash_masked(texts.collect(), mask));
            }
        }
        hashes
    }
}

fn hash_masked(mut texts: Vec<String>, mask: Mask<'_>) -> impl Iterator<Item = u64> {
    // Few tables have anything to mask, and one search of many texts is quicker than many searches.
    let joined = texts.join("\n");
    if mask(joined.clone()) != joined {
        texts = texts.into_iter().map(mask).collect();
    }
    texts.into_iter().map(|text| hash_text(&text))
}

/// It is a power of two, so that a row more or less seldom moves the stretches.
fn stretch_length(count: usize) -> usize {
    count.div_ceil(MOST_STRETCHES).next_power_of_two()
}

/// Such as `(rows) 100000 3fa1 07c2 …`.
fn rows_line(contents: &Contents, hashes: &Hashes) -> String {
    let count = contents.count();
    let length = stretch_length(count);
    let mut line = format!("{ROWS_LABEL}{count}");
    for start in (0..count).step_by(length) {
        let mut hash = 0;
        for position in start..count.min(start + length) {
            let row = contents.row_at(position);
            hash = mix(hash, hashes.names[row]);
            for column in &hashes.columns {
                hash = mix(hash, column[row]);
            }
        }
        line += &format!(" {:04x}", hash as u16);
    }
    line
}

/// `None` if all the column's cells are plain.
fn column_tones(contents: &Contents, index: usize) -> Option<String> {
    let column = &contents.columns[index];
    let tone_of = column.tone.as_ref()?;
    let rows = (0..contents.count()).map(|position| contents.row_at(position));
    let summary = tones::summary(rows.map(|row| tone_of(&contents.source().cell(row, index))));
    (!summary.is_empty()).then(|| format!("{}: {summary}", column.key))
}

fn column_label(contents: &Contents, column: usize) -> String {
    format!("(column {:?}) ", contents.columns[column].key)
}

/// Such as `(column "Price") 5d20c1aa 09f3…`.
fn column_line(contents: &Contents, hashes: &Hashes, column: usize) -> String {
    let cells = &hashes.columns[column];
    let mut in_any_order: u64 = 0;
    for (name, cell) in hashes.names.iter().zip(cells) {
        in_any_order = in_any_order.wrapping_add(mix(*name, *cell));
    }
    let rows = (0..contents.count()).map(|position| contents.row_at(position));
    let in_order = Checksum::of(rows.map(|row| cells[row]));
    let label = column_label(contents, column);
    format!("{label}{:08x} {in_order}", in_any_order as u32)
}

/// A column's line, as it is read back.
#[derive(Clone, Copy, PartialEq)]
struct Sums<'a> {
    in_any_order: &'a str,
    in_order: Checksum,
}

impl<'a> Sums<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (in_any_order, in_order) = text.split_once(' ')?;
        Some(Self {
            in_any_order,
            in_order: Checksum::parse(in_order)?,
        })
    }
}

/// The line of the rows, as it is read back.
struct Stretches<'a> {
    count: usize,
    hashes: Vec<&'a str>,
}

impl<'a> Stretches<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let mut words = text.split(' ');
        Some(Self {
            count: words.next()?.parse().ok()?,
            hashes: words.collect(),
        })
    }

    fn place_of_difference(&self, expected: &Self, contents: &Contents) -> Option<String> {
        let length = stretch_length(self.count);
        if length != stretch_length(expected.count) {
            return None;
        }
        let differs = |index: &usize| self.hashes.get(*index) != expected.hashes.get(*index);
        let first = (0..self.hashes.len()).find(differs)?;
        let last = (0..self.hashes.len()).rfind(differs)?;
        let end_of = |stretch: usize| self.count.min((stretch + 1) * length);
        Some(format!(
            "the first difference is between {} and {}, and there is none after row {}",
            describe_row(contents, first * length),
            describe_row(contents, end_of(first) - 1),
            end_of(last),
        ))
    }
}

/// What the lines of the columns show.
#[derive(Default)]
struct Findings {
    /// The position and the column of each.
    wrong_cells: Vec<(usize, usize)>,
    /// Columns with more than two wrong cells.
    wrong_columns: Vec<usize>,
    /// Two rows that have changed places.
    swapped: Option<(usize, usize)>,
    /// More than two have.
    is_reordered: bool,
}

impl Findings {
    fn compare(&mut self, contents: &Contents, column: usize, expected: Sums, found: Sums) {
        let has_same_cells = expected.in_any_order == found.in_any_order;
        let count = contents.count();
        let positions = found.in_order.differences(expected.in_order, count);
        match positions.as_deref() {
            Some(&[one, other]) if has_same_cells => self.swapped = Some((one, other)),
            Some(positions) => {
                let cells = positions.iter().map(|position| (*position, column));
                self.wrong_cells.extend(cells);
            }
            None if has_same_cells => self.is_reordered = true,
            None => self.wrong_columns.push(column),
        }
    }

    fn is_pinned_down(&self) -> bool {
        let has_place = self.swapped.is_some() || !self.wrong_cells.is_empty();
        has_place && self.wrong_columns.is_empty() && !self.is_reordered
    }

    fn into_notes(self, contents: &Contents) -> Vec<String> {
        let title = |column: usize| format!("{:?}", contents.columns[column].title());
        let mut notes = Vec::new();
        if self.is_reordered {
            notes.push("the rows are in another order".to_owned());
        } else if let Some((one, other)) = self.swapped {
            let one = describe_row(contents, one);
            let other = describe_row(contents, other);
            notes.push(format!("{one} and {other} have changed places"));
        }
        for (position, column) in self.wrong_cells {
            let row = describe_row(contents, position);
            let text = contents.text(contents.row_at(position), column);
            let title = title(column);
            notes.push(format!("the cell {title} of {row} is wrong: {text:?}"));
        }
        if !self.wrong_columns.is_empty() {
            let titles: Vec<String> = self.wrong_columns.into_iter().map(title).collect();
            let titles = titles.join(", ");
            notes.push(format!("more than two cells are wrong in {titles}"));
        }
        notes
    }
}

fn describe_row(contents: &Contents, position: usize) -> String {
    let name = contents.name(contents.row_at(position));
    format!("row {} ({name:?})", position + 1)
}
