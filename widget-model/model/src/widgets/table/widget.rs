//! The table itself: its state, and what each input does to it.

use std::fmt;

use dacapo_target::{Control, Dice, Mask};

use super::column::TableColumn;
use super::contents::{Contents, RowAddress, SortOrder};
use super::digest::Digest;
use super::input::{self, TableInput};
use super::keyed_selection::KeyedSelection;
use super::source::{CellValue, TableRows};
use super::texts;
use crate::widgets::list::RowActivated;
use crate::widgets::selection::{SelectMode, SelectionChanged};
use crate::{
    Action, Codec, Content, Context, Input, Refusal, Sends, Surroundings, Widget, Wording,
};

/// The explorer keeps a column's edge well within a usual screen.
const EXPLORED_WIDTHS: std::ops::Range<u32> = 40..300;

/// Rows in typed columns, which a person can sort, resize, select, edit and copy.
///
/// The application keeps the data, and the table asks for the cells that it shows. Wherever the
/// application sees a row's number, it is that of its own order, however the table is sorted.
pub struct Table {
    contents: Contents,
    selection: KeyedSelection,
    /// Counts the occasions on which the view should scroll to the cursor.
    reveals: u64,
    /// For checkpoints, which are given no mask.
    plain_digest: Digest,
    /// For effects.
    masked_digest: Digest,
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
            reveals: 0,
            plain_digest: Digest::default(),
            masked_digest: Digest::default(),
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
        self.plain_digest = Digest::default();
        self.masked_digest = Digest::default();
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
            self.plain_digest.forget_order();
            self.masked_digest.forget_order();
            self.reveals += 1;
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
            self.reveals += 1;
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

    /// The position of the row that keys move from.
    pub fn cursor(&self) -> Option<usize> {
        let row = self.selection.rows.cursor?;
        Some(self.contents.position_of(row))
    }

    /// A number that changes whenever the view should scroll to the cursor, or with none to the top.
    pub fn reveals(&self) -> u64 {
        self.reveals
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

    pub fn address(&self, position: usize) -> RowAddress {
        self.contents.address(position)
    }

    /// Where the row is now that had an address when it was at `earlier`.
    pub fn follow(&self, address: &RowAddress, earlier: usize) -> Option<usize> {
        if earlier < self.count() && self.contents.words(self.row_at(earlier)) == address.words {
            return Some(earlier);
        }
        self.contents.find(address).ok()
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
    /// The new value, which is of the column's type and within its range.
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

impl Codec for Table {
    type Typed = TableInput;

    fn encode(&self, typed: TableInput) -> Input {
        input::encode(&self.contents, typed)
    }

    fn decode(&self, input: &Input) -> Result<TableInput, Refusal> {
        input::decode(&self.contents, input)
    }
}

impl Table {
    fn click(&mut self, position: usize, mode: SelectMode) {
        let contents = &self.contents;
        let span = |one: usize, other: usize| {
            let one = contents.position_of(one);
            let other = contents.position_of(other);
            let positions = one.min(other)..=one.max(other);
            positions.map(|it| contents.row_at(it)).collect()
        };
        let row = contents.row_at(position);
        self.selection.rows.click(mode, row, span);
        self.selection.note_keys(contents.source());
        self.reveals += 1;
    }

    fn edit(&self, position: usize, column: usize, text: &str) -> Result<CellEdited, Refusal> {
        if !self.is_editable_at(position, column) {
            return Err(Refusal::new("a cell that can be edited", "a read-only one"));
        }
        Ok(CellEdited {
            row: self.row_at(position),
            column,
            value: self.columns()[column].parse(text)?,
        })
    }

    fn copy(&self, context: &mut Context<'_>) -> Result<(), Refusal> {
        let positions = self.selected_positions();
        if positions.is_empty() {
            return Err(Refusal::new("a selection to copy", "none"));
        }
        let text = texts::for_clipboard(&self.contents, &positions);
        context.copy(text, texts::stand_in_for_copy(positions.len()));
        Ok(())
    }

    /// From the top.
    fn selected_positions(&self) -> Vec<usize> {
        let positions = self.selection().map(|row| self.contents.position_of(row));
        let mut positions: Vec<usize> = positions.collect();
        positions.sort_unstable();
        positions
    }

    fn sort_text(&self) -> String {
        match self.sort() {
            Some((column, SortOrder::Ascending)) => self.columns()[column].key.clone(),
            Some((column, _)) => format!("{}, descending", self.columns()[column].key),
            None => String::new(),
        }
    }

    fn columns_text(&self) -> String {
        let line = |column: &TableColumn| format!("{}\t{}", column.title(), column.width());
        let lines: Vec<String> = self.columns().iter().map(line).collect();
        lines.join("\n")
    }

    /// An edit of the row that the table would take.
    fn random_edit(&self, position: usize, dice: &mut Dice) -> Option<TableInput> {
        let columns = 0..self.columns().len();
        let editable: Vec<usize> = columns
            .filter(|column| self.is_editable_at(position, *column))
            .collect();
        let column = editable[dice.index(editable.len())?];
        let mut texts = self.columns()[column].examples();
        texts.push(dice.line(Content::Plain, ""));
        texts.retain(|text| self.columns()[column].parse(text).is_ok());
        let text = texts[dice.index(texts.len())?].as_str().into();
        Some(TableInput::Edit {
            position,
            column,
            text,
        })
    }
}

impl Widget for Table {
    fn class(&self) -> &'static str {
        "Table"
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        match self.decode(input)? {
            TableInput::Select(position, mode) => {
                self.selection.rows.verify_mode(mode)?;
                self.click(position, mode);
                context.notify(SelectionChanged);
            }
            TableInput::SelectAll => {
                self.selection.rows.verify_mode(SelectMode::Extend)?;
                // The cursor stays, so that the view does not scroll.
                self.selection.rows.chosen = (0..self.count()).collect();
                self.selection.note_keys(self.contents.source());
                context.notify(SelectionChanged);
            }
            TableInput::Activate(position) => {
                let index = self.row_at(position);
                if !self.is_selected(index) {
                    self.click(position, SelectMode::Replace);
                    context.notify(SelectionChanged);
                }
                context.notify(RowActivated { index });
            }
            TableInput::Sort(column, order) => {
                self.set_sort(order.map(|order| (column, order)));
                context.notify(ColumnsChanged);
            }
            TableInput::Resize(column, width) => {
                self.set_column_width(column, width);
                context.notify(ColumnsChanged);
            }
            TableInput::Edit {
                position,
                column,
                text,
            } => {
                let edited = self.edit(position, column, &text)?;
                // The new value may take the row elsewhere.
                if self.cursor() == Some(position) {
                    self.reveals += 1;
                }
                context.notify(edited);
            }
            TableInput::Copy => {
                self.copy(context)?;
                context.notify(RowsCopied);
            }
        }
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        input::sentence(wording)
    }

    fn properties(&self) -> &'static [&'static str] {
        &["selection", "cells", "count", "sort", "columns"]
    }

    fn property(&self, name: &str) -> Option<String> {
        Some(match name {
            "selection" => texts::selection(&self.contents, &self.selected_positions()),
            "cells" => texts::cells(&self.contents, &self.plain_digest, &|text| text),
            "count" => self.count().to_string(),
            "sort" => self.sort_text(),
            "columns" => self.columns_text(),
            _ => return None,
        })
    }

    fn property_with_digest(&self, name: &str, mask: Mask<'_>) -> Option<String> {
        (name == "cells").then(|| texts::cells(&self.contents, &self.masked_digest, mask))
    }

    fn explain_digest(&self, expected: &[&str]) -> Vec<String> {
        let notes = self.masked_digest.explain(&self.contents, expected);
        if notes.is_empty() {
            return self.plain_digest.explain(&self.contents, expected);
        }
        notes
    }

    fn random_inputs(&self, _: &Surroundings<'_>, dice: &mut Dice) -> Vec<Input> {
        let column = dice.rng.usize(..self.columns().len());
        let mut inputs = vec![
            TableInput::Sort(column, self.next_order(column)),
            TableInput::Resize(column, dice.rng.u32(EXPLORED_WIDTHS)),
        ];
        if let Some(position) = dice.index(self.count()) {
            let is_selected = self.is_selected(self.row_at(position));
            let mode = match self.selection.rows.random_mode(dice) {
                // Ctrl and a click does one or the other, as the row stands.
                SelectMode::Add | SelectMode::Remove if is_selected => SelectMode::Remove,
                SelectMode::Remove => SelectMode::Add,
                mode => mode,
            };
            inputs.push(TableInput::Select(position, mode));
            if self.read_only_column_at(position).is_some() {
                inputs.push(TableInput::Activate(position));
            }
            inputs.extend(self.random_edit(position, dice));
            if self.is_multiple() {
                inputs.push(TableInput::SelectAll);
            }
        }
        if self.selected().is_some() {
            inputs.push(TableInput::Copy);
        }
        inputs.into_iter().map(|it| self.encode(it)).collect()
    }

    fn coverage_controls(&self) -> Vec<Control> {
        vec![Control::whole_node()]
    }

    fn input_for(&self, action: Action<'_>) -> Option<Input> {
        let Action::Choose(name) = action else {
            return None;
        };
        let address = RowAddress {
            words: vec![name.to_owned()],
            occurrence: 0,
        };
        Some(input::selection_of(&address, SelectMode::Replace))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("columns", &self.columns())
            .field("count", &self.count())
            .field("sort", &self.sort())
            .finish_non_exhaustive()
    }
}
