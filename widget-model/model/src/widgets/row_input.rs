//! What a person does to the rows of a list and to the items of a tree alike.
//!
//! The first datum is a mode or a placement, or else 0. The rest are the row's address, which only
//! the widget can spell and read.

use super::drag::{self, DRAG, DROP};
use super::selection::{MODES, SelectMode, Selection};
use crate::place::{PLACEMENTS, Placement};
use crate::{Input, Refusal, Wording};

/// Something done to a row, which a `K` stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowInput<K> {
    /// A click.
    Select(K, SelectMode),
    /// The second click of a double click, or Enter.
    Activate(K),
    /// A drag that started on it.
    Drag(K),
    /// A drop on it, or with `None` below the last.
    Drop(Option<(K, Placement)>),
}

/// A widget with rows, as its inputs need it.
pub(super) trait Rows {
    type Key: Copy + Ord;

    const SELECT: &str;
    const ACTIVATE: &str;

    /// Adds a row's address to an input that has its first datum.
    fn with_address(&self, input: Input, row: Self::Key) -> Input;

    /// The row whose address the input has.
    fn addressed(&self, input: &Input) -> Result<Self::Key, Refusal>;

    fn selection_state(&self) -> &Selection<Self::Key>;
}

pub(super) fn encode<W: Rows>(widget: &W, typed: RowInput<W::Key>) -> Input {
    let (event, first_datum, row) = match typed {
        RowInput::Select(row, mode) => (W::SELECT, mode as i64, row),
        RowInput::Activate(row) => (W::ACTIVATE, 0, row),
        RowInput::Drag(row) => (DRAG, 0, row),
        RowInput::Drop(Some((row, placement))) => (DROP, placement as i64, row),
        RowInput::Drop(None) => return Input::new(DROP),
    };
    widget.with_address(Input::new(event).with(first_datum), row)
}

/// `events` are all that the widget takes, for the refusal of any other.
pub(super) fn decode<W: Rows>(
    widget: &W,
    input: &Input,
    events: &[&str],
) -> Result<RowInput<W::Key>, Refusal> {
    match input.event() {
        event if event == W::SELECT => {
            let mode = input.choice(0, &MODES)?;
            let row = widget.addressed(input);
            if row.is_err() {
                // If the mode is wrong too, that is the first datum, and so the reason to give.
                widget.selection_state().verify_mode(mode)?;
            }
            Ok(RowInput::Select(row?, mode))
        }
        event if event == W::ACTIVATE => Ok(RowInput::Activate(widget.addressed(input)?)),
        DRAG => Ok(RowInput::Drag(widget.addressed(input)?)),
        DROP if input.data().is_empty() => Ok(RowInput::Drop(None)),
        DROP => {
            let row = widget.addressed(input)?;
            let placement = input.choice(0, &PLACEMENTS)?;
            Ok(RowInput::Drop(Some((row, placement))))
        }
        _ => Err(input.unknown(events)),
    }
}

pub(super) fn sentence<W: Rows>(wording: &Wording<'_>) -> Option<String> {
    let verb = if wording.is(W::SELECT) {
        SelectMode::verb_in(wording)
    } else if wording.is(W::ACTIVATE) {
        "Double-click"
    } else {
        return drag::sentence(wording);
    };
    Some(sentence_about_row(verb, wording))
}

/// Such as `Select "Bolt | M6" in "Parts"`.
pub(super) fn sentence_about_row(verb: &str, wording: &Wording<'_>) -> String {
    let row = wording.texts().unwrap_or_else(|| r#""""#.to_owned());
    format!("{verb} {row} in {}", wording.subject())
}
