//! What each input does to a table, and what checks and the explorer see of it.

use dacapo_target::{Control, Dice, Mask};

use super::column::TableColumn;
use super::contents::{RowAddress, SortOrder};
use super::digest::Digest;
use super::input::{self, TableInput};
use super::texts;
use super::widget::{CellEdited, ColumnsChanged, RowsCopied, Table};
use crate::widgets::list::RowActivated;
use crate::widgets::selection::{SelectMode, SelectionChanged};
use crate::widgets::tones::TONES;
use crate::{
    Action, Codec, Content, Context, Focusability, Input, Refusal, Surroundings, Widget, Wording,
};

/// The explorer keeps a column's edge well within a usual screen.
const EXPLORED_WIDTHS: std::ops::Range<u32> = 40..300;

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
        self.scroll_requests += 1;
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
        if self.columns()[column].is_optional {
            texts.push(String::new());
        }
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

    fn focusability_in_window(&self) -> Focusability {
        Focusability::Control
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
                    self.scroll_requests += 1;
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
        &["selection", "cells", "count", "sort", "columns", TONES]
    }

    fn property(&self, name: &str) -> Option<String> {
        Some(match name {
            "selection" => texts::selection(&self.contents, &self.selected_positions()),
            // With no mask, its digest must not be kept for those who have one.
            "cells" => texts::cells(&self.contents, &Digest::default(), &|text| text),
            TONES => self.digest.tones(&self.contents).to_owned(),
            "count" => self.count().to_string(),
            "sort" => self.sort_text(),
            "columns" => self.columns_text(),
            _ => return None,
        })
    }

    fn property_with_digest(&self, name: &str, mask: Mask<'_>) -> Option<String> {
        (name == "cells").then(|| texts::cells(&self.contents, &self.digest, mask))
    }

    /// `rows` is what a list calls its cells. It is not among the properties, which effects watch.
    fn whole_property(&self, name: &str) -> Option<String> {
        match name {
            "cells" | "rows" => Some(texts::in_full(&self.contents, 0..self.count())),
            "selection" => Some(texts::in_full(&self.contents, self.selected_positions())),
            _ => None,
        }
    }

    fn explain_digest(&self, expected: &[&str]) -> Vec<String> {
        self.digest.explain(&self.contents, expected)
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
