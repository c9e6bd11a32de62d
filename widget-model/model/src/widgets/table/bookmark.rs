//! Following one row while the application replaces the rows, as an edit under way must.
//!
//! This is stricter than a record's way to find a row. A row that is only like the marked one may
//! be another, so where there is doubt the row counts as gone.

use dacapo_target::hashing::{hash_text, mix};

use super::contents::Contents;

/// A row as it stood when it was marked.
#[derive(Debug)]
pub struct RowBookmark {
    /// Of the contents. While that is the same, nothing has moved.
    revision: u64,
    name: String,
    row: Namesake,
    /// All the rows with its key, or else its first cell, from the top. It is one of them.
    namesakes: Vec<Namesake>,
}

#[derive(Clone, Copy, Debug)]
struct Namesake {
    position: usize,
    /// Of its key, or else all its cells.
    hash: u64,
}

impl RowBookmark {
    pub(super) fn new(contents: &Contents, position: usize) -> Self {
        let name = contents.name(contents.row_at(position));
        Self {
            revision: contents.revision(),
            row: namesake_at(contents, position),
            namesakes: namesakes(contents, &name),
            name,
        }
    }

    pub(super) fn is_fresh(&self, contents: &Contents) -> bool {
        self.revision == contents.revision() && self.row.position < contents.count()
    }

    /// The row's position now.
    pub(super) fn follow(&self, contents: &Contents) -> Option<usize> {
        if self.is_fresh(contents) {
            return Some(self.row.position);
        }
        let now = namesakes(contents, &self.name);
        self.unchanged(&now).or_else(|| self.changed_in_place(&now))
    }

    /// The row that reads as it did. Of several, only their order tells, so none may have come or
    /// gone.
    fn unchanged(&self, now: &[Namesake]) -> Option<usize> {
        let twins = |rows: &[Namesake]| -> Vec<usize> {
            let alike = rows.iter().filter(|row| row.hash == self.row.hash);
            alike.map(|row| row.position).collect()
        };
        let before = twins(&self.namesakes);
        let after = twins(now);
        let occurrence = before.iter().position(|it| *it == self.row.position)?;
        (before.len() == after.len()).then(|| after[occurrence])
    }

    /// The row in its place, if all its namesakes have kept theirs, and it is not one of those that
    /// has moved up or down.
    fn changed_in_place(&self, now: &[Namesake]) -> Option<usize> {
        let position = |row: &Namesake| row.position;
        if !now
            .iter()
            .map(position)
            .eq(self.namesakes.iter().map(position))
        {
            return None;
        }
        let found = now.iter().find(|row| row.position == self.row.position)?;
        let was_another =
            found.hash != self.row.hash && self.namesakes.iter().any(|row| row.hash == found.hash);
        (!was_another).then_some(found.position)
    }
}

fn namesakes(contents: &Contents, name: &str) -> Vec<Namesake> {
    let positions = contents.positions_named(name).into_iter();
    positions.map(|it| namesake_at(contents, it)).collect()
}

fn namesake_at(contents: &Contents, position: usize) -> Namesake {
    let words = contents.words(contents.row_at(position));
    let hash = words
        .iter()
        .fold(0, |hash, word| mix(hash, hash_text(word)));
    Namesake { position, hash }
}

#[cfg(test)]
mod tests {
    use crate::widgets::{CellValue, Table, TableColumn};

    /// Each word is a row, and each of its two letters a cell.
    fn rows(words: &str) -> Vec<Vec<CellValue>> {
        let row = |word: &str| vec![word[..1].into(), word[1..].into()];
        words.split(' ').map(row).collect()
    }

    #[test]
    fn a_row_with_no_key_is_followed_only_where_it_can_be_told() {
        let cases = [
            ("a1 b1", 1, "b1", Some(0)),
            ("a1 a2", 0, "a2 a1", Some(1)),
            ("a1 b1 b1", 2, "c1 a1 b1 b1", Some(3)),
            ("a1 b1 b1", 2, "a2 b2 b2", Some(2)),
            ("a1 b1 b1", 2, "a1 b2 b1", Some(2)),
            ("a1 b1 b1", 1, "a1 b1", None),
            ("a1 a2", 0, "a2", None),
            ("a1 a2", 0, "a2 a3", None),
            ("a1 b1", 1, "b2", None),
        ];
        for (before, position, after, expected) in cases {
            let mut table = Table::new(["", ""].map(TableColumn::text)).with_rows(rows(before));
            let bookmark = table.bookmark(position);
            table.set_rows(rows(after));
            assert_eq!(table.follow(&bookmark), expected, "{before} to {after}");
        }
    }
}
