//! What rows show, and what may be done with them.

use dacapo_model::Icon;
use dacapo_model::widgets::TextTone;
use iced::{Length, Size};

use crate::hit_target::HitTarget;

/// One row.
#[derive(Default)]
pub(crate) struct Line<'a> {
    pub(crate) cells: Vec<&'a str>,
    pub(crate) icon: Option<Icon>,
    /// The words at the end of the row.
    pub(crate) detail: &'a str,
    /// That of the icon and the detail or, in a row with neither, of the text.
    pub(crate) tone: TextTone,
    /// Only in a tree.
    pub(crate) branch: Option<Branch>,
    pub(crate) is_selected: bool,
}

/// A row's place in a tree.
#[derive(Clone, Copy)]
pub(crate) struct Branch {
    pub(crate) depth: usize,
    /// `None` if it has nothing to open, and so no arrow.
    pub(crate) is_open: Option<bool>,
}

pub(crate) struct Rows<'a> {
    pub(crate) target: HitTarget,
    pub(crate) count: usize,
    /// Gives the row at a position.
    pub(crate) line: Box<dyn Fn(usize) -> Line<'a> + 'a>,
    /// The columns' headings. With none there is one column, and no room for a heading.
    pub(crate) titles: Vec<&'a str>,
    /// The row to scroll to, whenever this changes.
    pub(crate) cursor: Option<usize>,
    pub(crate) size: Size<Length>,
    pub(crate) is_focused: bool,
    pub(crate) is_drag_source: bool,
    /// A drag is under way, and may end here.
    pub(crate) awaits_drop: bool,
}
