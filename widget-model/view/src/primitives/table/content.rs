//! What a table shows, and what may be done with it.

use dacapo_model::widgets::{SortOrder, TextTone};
use iced::{Length, Size};

use crate::hit_target::HitTarget;
use crate::message::Element;

pub(crate) struct Heading<'a> {
    pub(crate) title: &'a str,
    pub(crate) width: u32,
    pub(crate) order: Option<SortOrder>,
    /// Its title and its cells line up on the right.
    pub(crate) is_numeric: bool,
    /// Its cells that have a tone are drawn as badges.
    pub(crate) has_badges: bool,
}

pub(crate) struct Cell {
    pub(crate) text: String,
    pub(crate) tone: TextTone,
}

/// The field in which a cell is being edited.
pub(crate) struct CellField<'a> {
    pub(crate) row: usize,
    pub(crate) column: usize,
    /// The field is scrolled to whenever this changes.
    pub(crate) text: &'a str,
    pub(crate) element: Element<'a>,
    /// Typing has opened it, so the next key must not replace its text.
    pub(crate) continues_typing: bool,
}

/// Rows are given by their positions as they are drawn.
pub(crate) struct Cells<'a> {
    pub(crate) target: HitTarget,
    pub(crate) headings: Vec<Heading<'a>>,
    pub(crate) count: usize,
    /// Gives the cell of a row and a column.
    pub(crate) cell: Box<dyn Fn(usize, usize) -> Cell + 'a>,
    pub(crate) is_selected: Box<dyn Fn(usize) -> bool + 'a>,
    /// The row that keys work on.
    pub(crate) cursor: Option<usize>,
    /// The column that keys work on. It is scrolled to whenever it changes.
    pub(crate) column: usize,
    /// Whenever this changes, the cursor is scrolled to, or with none the top.
    pub(crate) scroll_requests: u64,
    pub(crate) field: Option<CellField<'a>>,
    /// A character that is typed starts an edit.
    pub(crate) takes_typing: bool,
    /// Why the last edit was refused.
    pub(crate) refusal: Option<&'a str>,
    pub(crate) size: Size<Length>,
    pub(crate) is_focused: bool,
    pub(crate) is_enabled: bool,
}
