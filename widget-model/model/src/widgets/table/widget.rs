//! The table itself: its state, what the application can read and set, and its notifications.

use std::fmt;

use super::bookmark::RowBookmark;
use super::column::TableColumn;
use super::contents::{Contents, SortOrder};
use super::digest::Digest;
use super::keyed_selection::KeyedSelection;
use super::source::{CellValue, TableRows};
use crate::Sends;
use crate::widgets::list::RowActivated;
use crate::widgets::selection::SelectionChanged;

/// Rows in typed columns, which a person can sort, resize, select, edit and copy.
///
/// The application keeps the data, and the table asks for the cells that it shows. Wherever the
/// application sees a row's number, it is that of its own order, however the table is sorted.
pub struct Table {
    pub(super) contents: Contents,
    pub(super) selection: KeyedSelection,
    /// Counts the occasions on which the view should scroll to the cursor.
    pub(super) scroll_requests: u64,
    /// Of the masked cells, for effects and checkpoints alike.
    pub(super) digest: Digest,
}

impl Table {
    /// A table with these columns, and no rows yet.
    pub fn new(columns: impl IntoIterator<Item = TableColumn>) -> Self {
        let mut distinct: Vec<TableColumn> = Vec::new();
        for mut column in columns {
            // A record must be able to tell apart two columns with one title.
            while distinct.iter().any(|other| other.key == column.key) {
                column.key.push('\'');
            }
            distinct.push(column);
        }
        if distinct.is_empty() {
            distinct.push(TableColumn::text(""));
        }
        Self {
            contents: Contents::new(distinct),
            selection: KeyedSelection::default(),
            scroll_requests: 0,
            digest: Digest::default(),
        }
    }

    /// Gives it its first rows.
    #[must_use]
    pub fn with_rows(mut self, rows: impl TableRows) -> Self {
        self.set_rows(rows);
        self
    }

    /// Lets a person select several rows, with Ctrl and Shift.
    #[must_use]
    pub fn multiple(mut self) -> Self {
        self.selection.rows.is_multiple = true;
        self
    }

    /// The columns, from the left.
    pub fn columns(&self) -> &[TableColumn] {
        &self.contents.columns
    }

    /// Sets the width of a column, if there is such a column.
    pub fn set_column_width(&mut self, column: usize, width: u32) {
        if let Some(column) = self.contents.columns.get_mut(column) {
            column.set_width(width);
        }
    }

    /// The rows that it was given.
    pub fn rows(&self) -> &dyn TableRows {
        self.contents.source()
    }

    /// Replaces the rows, and keeps the sort. The selection follows the rows' keys, or else keeps
    /// its numbers.
    pub fn set_rows(&mut self, rows: impl TableRows) {
        self.selection.follow(&rows);
        self.contents.set_source(Box::new(rows));
        self.digest = Digest::default();
    }

    /// The column that the rows are sorted by. `None` if they are in the application's order.
    pub fn sort(&self) -> Option<(usize, SortOrder)> {
        self.contents.sort()
    }

    /// Sorts the rows by a column. With `None`, or no such column, they have the application's
    /// order.
    pub fn set_sort(&mut self, sort: Option<(usize, SortOrder)>) {
        let sort = sort.filter(|(column, _)| *column < self.columns().len());
        if sort != self.sort() {
            self.contents.set_sort(sort);
            self.digest.forget_order();
            self.scroll_requests += 1;
        }
    }

    /// All the rows, from the top of the table.
    pub fn order(&self) -> impl Iterator<Item = usize> {
        (0..self.count()).map(|position| self.row_at(position))
    }

    /// Whether several rows can be selected.
    pub fn is_multiple(&self) -> bool {
        self.selection.rows.is_multiple
    }

    /// The first of the selected rows.
    pub fn selected(&self) -> Option<usize> {
        self.selection().next()
    }

    /// The selected rows, in the application's order.
    pub fn selection(&self) -> impl ExactSizeIterator<Item = usize> {
        self.selection.rows.chosen.iter().copied()
    }

    /// Whether a row is selected.
    pub fn is_selected(&self, row: usize) -> bool {
        self.selection.rows.chosen.contains(&row)
    }

    /// Selects these rows and no others, and scrolls to them if that is a change.
    pub fn select(&mut self, rows: impl IntoIterator<Item = usize>) {
        let count = self.count();
        let cursor = self.selection.rows.cursor;
        let existing = rows.into_iter().filter(|row| *row < count);
        self.selection.rows.set(existing);
        self.selection.note_keys(self.contents.source());
        if self
            .selection
            .rows
            .cursor
            .is_some_and(|new| Some(new) != cursor)
        {
            self.scroll_requests += 1;
        }
    }
}

/// What a view needs besides. A position counts from the top of the table, and must be below
/// [`count`](Self::count).
#[doc(hidden)]
impl Table {
    pub fn count(&self) -> usize {
        self.contents.count()
    }

    pub fn row_at(&self, position: usize) -> usize {
        self.contents.row_at(position)
    }

    pub fn position_of(&self, row: usize) -> usize {
        self.contents.position_of(row)
    }

    /// The position of the row that keys move from.
    pub fn cursor(&self) -> Option<usize> {
        let row = self.selection.rows.cursor?;
        Some(self.contents.position_of(row))
    }

    /// A number that changes whenever the view should scroll to the cursor, or with none to the top.
    pub fn scroll_requests(&self) -> u64 {
        self.scroll_requests
    }

    pub fn value_at(&self, position: usize, column: usize) -> CellValue {
        self.rows().cell(self.row_at(position), column)
    }

    /// A cell as it is shown.
    pub fn text_at(&self, position: usize, column: usize) -> String {
        self.contents.text(self.row_at(position), column)
    }

    pub fn is_editable_at(&self, position: usize, column: usize) -> bool {
        self.columns()[column].is_editable()
            && self.rows().is_editable(self.row_at(position), column)
    }

    /// The first column in which a double click activates a row.
    pub fn read_only_column_at(&self, position: usize) -> Option<usize> {
        (0..self.columns().len()).find(|column| !self.is_editable_at(position, *column))
    }

    /// What a click on a column's heading asks for.
    pub fn next_order(&self, column: usize) -> Option<SortOrder> {
        match self.sort() {
            Some((sorted, SortOrder::Ascending)) if sorted == column => Some(SortOrder::Descending),
            Some((sorted, SortOrder::Descending)) if sorted == column => None,
            _ => Some(SortOrder::Ascending),
        }
    }

    pub fn bookmark(&self, position: usize) -> RowBookmark {
        RowBookmark::new(&self.contents, position)
    }

    /// Whether the rows are as they were when it was made, so that following it costs nothing.
    pub fn is_fresh(&self, bookmark: &RowBookmark) -> bool {
        bookmark.is_fresh(&self.contents)
    }

    /// Where the row is now. `None` if it has gone, or cannot be told from another.
    pub fn follow(&self, bookmark: &RowBookmark) -> Option<usize> {
        bookmark.follow(&self.contents)
    }
}

/// The person committed an edit of a cell. The table shows the new value once it is given rows that
/// have it, so a handler that does nothing refuses the edit.
#[derive(Debug)]
#[non_exhaustive]
pub struct CellEdited {
    /// The row, in the application's order.
    pub row: usize,
    /// The column.
    pub column: usize,
    /// The new value, which is of the column's type and within its range. It is empty only in an
    /// [optional](TableColumn::optional) column.
    pub value: CellValue,
}

/// The person sorted a table, or resized one of its columns.
#[derive(Debug)]
#[non_exhaustive]
pub struct ColumnsChanged;

/// The person copied the selected rows to the clipboard.
#[derive(Debug)]
#[non_exhaustive]
pub struct RowsCopied;

impl Sends<SelectionChanged> for Table {}
impl Sends<RowActivated> for Table {}
impl Sends<CellEdited> for Table {}
impl Sends<ColumnsChanged> for Table {}
impl Sends<RowsCopied> for Table {}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("columns", &self.columns())
            .field("count", &self.count())
            .field("sort", &self.sort())
            .finish_non_exhaustive()
    }
}
