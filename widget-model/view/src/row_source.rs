//! What widgets with selectable rows have in common, so that they share their element, their clicks
//! and keys, and their gestures.

use dacapo_model::widgets::row_input::RowInput;
use dacapo_model::{Input, Widget};

/// A widget's rows, by their positions as they are drawn.
pub(crate) trait RowSource: Widget {
    fn count(&self) -> usize;

    /// The row that keys move from, and that is kept in view.
    fn cursor_row(&self) -> Option<usize>;

    fn is_row_selected(&self, row: usize) -> bool;

    fn can_select_several(&self) -> bool;

    fn has_several_selected(&self) -> bool;

    /// The input that does something to a row. `None` if there is no such row, which there may have
    /// been when the pointer was on it.
    fn row_input(&self, input: RowInput<usize>) -> Option<Input>;

    /// Whether a row is open. `None` if it has nothing to open.
    fn is_row_open(&self, _row: usize) -> Option<bool> {
        None
    }

    /// The input that opens or closes a row.
    fn expand_input(&self, _row: usize, _open: bool) -> Option<Input> {
        None
    }
}

/// The same input, with its row named another way. `None` if `rename` finds no such row.
pub(crate) fn map_row<A, B>(
    input: RowInput<A>,
    rename: impl FnOnce(A) -> Option<B>,
) -> Option<RowInput<B>> {
    Some(match input {
        RowInput::Select(row, mode) => RowInput::Select(rename(row)?, mode),
        RowInput::Activate(row) => RowInput::Activate(rename(row)?),
        RowInput::Drag(row) => RowInput::Drag(rename(row)?),
        RowInput::Drop(Some((row, placement))) => RowInput::Drop(Some((rename(row)?, placement))),
        RowInput::Drop(None) => RowInput::Drop(None),
    })
}
