//! Lists of one column or several.

use std::cmp::Ordering;

use dacapo_target::{Control, Dice, Move};

use super::drag::{DRAG, DROP, Dragging, drag_and_drop};
use super::row_input::{self, RowInput, Rows};
use super::rows::{Row, RowTable};
use super::selection::{SelectMode, Selection, SelectionChanged};
use super::tones::{self, TONES};
use crate::place::{Place, Placement};
use crate::{
    Action, Codec, Context, Focusability, Input, Refusal, Sends, Surroundings, Widget, Wording,
};

/// Rows to select from: a selector list, or with columns a multi-list. Only the rows in view are
/// drawn.
#[derive(Debug)]
pub struct List {
    titles: Vec<String>,
    /// The positions of the columns that are shown. There is always one.
    visible: Vec<usize>,
    rows: Vec<Row>,
    selection: Selection<usize>,
    dragging: Dragging,
}

impl List {
    /// A list of one column, with no heading and nothing selected.
    pub fn new<R: Into<Row>>(rows: impl IntoIterator<Item = R>) -> Self {
        let rows = rows.into_iter().map(Into::into).collect();
        Self {
            titles: Vec::new(),
            visible: vec![0],
            rows,
            selection: Selection::default(),
            dragging: Dragging::default(),
        }
    }

    /// A list with no rows yet.
    pub fn empty() -> Self {
        Self::new::<Row>([])
    }

    /// Gives it columns with these headings.
    #[must_use]
    pub fn with_columns<T: Into<String>>(self, titles: impl IntoIterator<Item = T>) -> Self {
        let titles: Vec<String> = titles.into_iter().map(Into::into).collect();
        Self {
            visible: (0..titles.len().max(1)).collect(),
            titles,
            ..self
        }
    }

    /// Lets a person select several rows, with Ctrl and Shift.
    #[must_use]
    pub fn multiple(mut self) -> Self {
        self.selection.is_multiple = true;
        self
    }

    /// The rows.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The headings of all the columns.
    pub fn titles(&self) -> &[String] {
        &self.titles
    }

    /// The positions of the columns that are shown.
    #[doc(hidden)]
    pub fn visible_columns(&self) -> &[usize] {
        &self.visible
    }

    /// Whether several rows can be selected.
    pub fn is_multiple(&self) -> bool {
        self.selection.is_multiple
    }

    /// The position of the first selected row.
    pub fn selected(&self) -> Option<usize> {
        self.selection().next()
    }

    /// The positions of the selected rows, from the top.
    pub fn selection(&self) -> impl Iterator<Item = usize> {
        self.selection.chosen.iter().copied()
    }

    /// Whether the row at a position is selected.
    pub fn is_selected(&self, index: usize) -> bool {
        self.selection.chosen.contains(&index)
    }

    /// The row that was clicked or selected last, which is kept in view.
    #[doc(hidden)]
    pub fn cursor(&self) -> Option<usize> {
        self.selection.cursor
    }

    /// Selects the rows at these positions, and no others.
    pub fn select(&mut self, indices: impl IntoIterator<Item = usize>) {
        let existing = indices.into_iter().filter(|index| *index < self.rows.len());
        self.selection.set(existing);
    }

    /// Replaces the rows. The positions that were selected stay so, if they still exist.
    pub fn set_rows<R: Into<Row>>(&mut self, rows: impl IntoIterator<Item = R>) {
        self.rows = rows.into_iter().map(Into::into).collect();
        self.selection
            .remap(|index| (index < self.rows.len()).then_some(index));
    }

    /// Adds a row at a position. The same rows stay selected.
    #[track_caller]
    pub fn insert(&mut self, index: usize, row: impl Into<Row>) {
        self.rows.insert(index, row.into());
        self.selection.remap(|selected| match selected.cmp(&index) {
            Ordering::Less => Some(selected),
            Ordering::Equal | Ordering::Greater => Some(selected + 1),
        });
    }

    /// Adds a row at the end.
    pub fn push(&mut self, row: impl Into<Row>) {
        self.rows.push(row.into());
    }

    /// Takes out the row at a position.
    #[track_caller]
    pub fn remove(&mut self, index: usize) -> Row {
        self.selection.remap(|selected| match selected.cmp(&index) {
            Ordering::Less => Some(selected),
            Ordering::Equal => None,
            Ordering::Greater => Some(selected - 1),
        });
        self.rows.remove(index)
    }

    /// Shows or hides a column, though never the last one shown. Records hold only the columns that
    /// are shown.
    pub fn set_column_visible(&mut self, column: usize, visible: bool) {
        let is_shown = |other: &usize| {
            if *other == column {
                visible
            } else {
                self.visible.contains(other)
            }
        };
        let shown: Vec<usize> = (0..self.titles.len()).filter(is_shown).collect();
        if !shown.is_empty() {
            self.visible = shown;
        }
    }

    fn table(&self) -> RowTable<'_> {
        RowTable {
            rows: &self.rows,
            columns: &self.visible,
        }
    }
}

drag_and_drop!(List);

/// The person double-clicked a row, or pressed Enter on it.
#[derive(Debug)]
#[non_exhaustive]
pub struct RowActivated {
    /// Its position, from 0.
    pub index: usize,
}

impl Sends<SelectionChanged> for List {}
impl Sends<RowActivated> for List {}

impl Rows for List {
    type Key = usize;

    const SELECT: &str = "CATDlgListSelectNotification";
    const ACTIVATE: &str = "CATDlgListActivateNotification";

    fn with_address(&self, input: Input, index: usize) -> Input {
        self.table().with_address(input, index)
    }

    fn addressed(&self, input: &Input) -> Result<usize, Refusal> {
        self.table().addressed(input, 1)
    }

    fn selection_state(&self) -> &Selection<usize> {
        &self.selection
    }
}

impl Codec for List {
    type Typed = RowInput<usize>;

    fn encode(&self, typed: RowInput<usize>) -> Input {
        row_input::encode(self, typed)
    }

    fn decode(&self, input: &Input) -> Result<RowInput<usize>, Refusal> {
        row_input::decode(self, input, &[Self::SELECT, Self::ACTIVATE, DRAG, DROP])
    }
}

impl Widget for List {
    fn class(&self) -> &'static str {
        if self.titles.is_empty() {
            "CATDlgSelectorList"
        } else {
            "CATDlgMultiList"
        }
    }

    fn focusability_in_window(&self) -> Focusability {
        Focusability::Control
    }

    fn apply(&mut self, input: &Input, context: &mut Context<'_>) -> Result<(), Refusal> {
        match self.decode(input)? {
            RowInput::Select(index, mode) => {
                self.selection.verify_mode(mode)?;
                let span = |a: usize, b: usize| (a.min(b)..=a.max(b)).collect();
                self.selection.click(mode, index, span);
                context.notify(SelectionChanged);
            }
            RowInput::Activate(index) => {
                if self.selection.include(index) {
                    context.notify(SelectionChanged);
                }
                context.notify(RowActivated { index });
            }
            RowInput::Drag(index) => self.dragging.start(Place::Row(index), context)?,
            RowInput::Drop(Some((index, placement))) => {
                self.dragging
                    .finish(Place::Row(index), placement, context)?;
            }
            RowInput::Drop(None) => self.dragging.finish(Place::End, Placement::On, context)?,
        }
        Ok(())
    }

    fn sentence(wording: &Wording<'_>) -> Option<String> {
        row_input::sentence::<Self>(wording)
    }

    fn properties(&self) -> &'static [&'static str] {
        &["selection", "rows", TONES]
    }

    fn property(&self, name: &str) -> Option<String> {
        match name {
            "selection" => Some(self.table().text(self.selection())),
            TONES => Some(tones::summary(self.rows.iter().map(Row::tone))),
            "rows" => Some(self.table().text(0..self.rows.len())),
            _ => None,
        }
    }

    fn explorer_moves(&self, _: &Surroundings<'_>, dice: &mut Dice) -> Vec<Move> {
        let Some(index) = dice.index(self.rows.len()) else {
            return Vec::new();
        };
        let mode = self.selection.random_mode(dice);
        let mut moves = vec![
            Move::from(self.encode(RowInput::Select(index, mode))),
            Move::from(self.encode(RowInput::Activate(index))),
        ];
        if self.dragging.is_source {
            moves.push(Move::drag(self.encode(RowInput::Drag(index))));
        }
        moves
    }

    fn random_drop(&self, placement: Placement, dice: &mut Dice) -> Option<Input> {
        if !self.dragging.is_target {
            return None;
        }
        // The position past the last row stands for the room below it.
        let index = dice.rng.usize(..=self.rows.len());
        let target = (index < self.rows.len()).then_some((index, placement));
        Some(self.encode(RowInput::Drop(target)))
    }

    fn coverage_controls(&self) -> Vec<Control> {
        vec![Control::whole_node()]
    }

    fn input_for(&self, action: Action<'_>) -> Option<Input> {
        let Action::Choose(text) = action else {
            return None;
        };
        // The row is spelt as in a list of its own, so that it need not be there: if it is missing,
        // the refusal says what is.
        let alone = Self::new([text]);
        Some(alone.encode(RowInput::Select(0, SelectMode::Replace)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec::assert_round_trips;

    fn parts() -> List {
        let rows = [["Bolt", "M6"], ["Bolt", "M8"], ["Bolt", "M8"]];
        List::new(rows).with_columns(["Name", "Size"])
    }

    #[test]
    fn its_inputs_come_back_from_their_records() {
        let inputs = [
            RowInput::Select(0, SelectMode::Replace),
            RowInput::Select(2, SelectMode::Extend),
            RowInput::Activate(1),
            RowInput::Drag(2),
            RowInput::Drop(Some((1, Placement::After))),
            RowInput::Drop(None),
        ];
        assert_round_trips(&parts(), &inputs);
    }

    #[test]
    fn a_wrong_mode_is_the_reason_even_if_the_row_is_missing_too() {
        let input = parts().encode(RowInput::Select(0, SelectMode::Add));
        let refusal = List::empty().decode(&input).unwrap_err();
        assert_eq!(refusal.expected, "a widget with multiple selection");
    }
}
