//! The elements of widgets that show rows.

use dacapo_model::NodeId;
use iced::{Length, Size};

use crate::hit_target::HitTarget;
use crate::message::Element;
use crate::primitives::rows::{self, Line, Rows};
use crate::row_source::RowSource;
use crate::widget_view::ElementContext;

/// How many rows are shown where there is no height to fill.
const NATURAL_ROWS: usize = 6;

impl<'a> ElementContext<'a> {
    /// Rows with no headings, no cursor and no dragging.
    pub(crate) fn plain_rows(
        self,
        target: HitTarget,
        count: usize,
        size: Size<Length>,
        line: impl Fn(usize) -> Line<'a> + 'a,
    ) -> Rows<'a> {
        Rows {
            target,
            count,
            line: Box::new(line),
            titles: Vec::new(),
            cursor: None,
            size,
            is_focused: self.focus == Some(target),
            is_drag_source: false,
            awaits_drop: false,
        }
    }

    /// The rows of a widget that is nothing but rows. They fill the room, and follow its cursor.
    pub(crate) fn source_rows(
        self,
        id: NodeId,
        source: &impl RowSource,
        natural_width: u32,
        line: impl Fn(usize) -> Line<'a> + 'a,
    ) -> Rows<'a> {
        let width = self.fill_width(natural_width);
        let height = self.fill_height(rows::height_for(NATURAL_ROWS));
        let size = self.size_of(id, width, height);
        let mut rows = self.plain_rows(id.into(), source.count(), size, line);
        rows.cursor = source.cursor_row();
        rows
    }

    /// Makes a control of rows. They show the focus by their own edge.
    pub(crate) fn rows_control(self, rows: Rows<'a>) -> Element<'a> {
        self.ringless_control(rows.target, Element::new(rows))
    }
}
