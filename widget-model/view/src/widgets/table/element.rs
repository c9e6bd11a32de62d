//! A table's element.

use dacapo_model::NodeId;
use dacapo_model::widgets::Table;
use iced::Padding;
use iced::widget::text::LineHeight;

use super::editing;
use crate::editing::FieldAccess;
use crate::hit_target::Part;
use crate::message::Element;
use crate::primitives::rows::ROW_HEIGHT;
use crate::primitives::table::{Cell, CellField, Cells, Heading, size_for};
use crate::widget_view::ElementContext;

/// How many rows are shown where there is no height to fill.
const NATURAL_ROWS: usize = 8;
/// Where there is no width to fill, wider columns are scrolled.
const WIDEST_NATURAL: u32 = 1000;
/// It leaves the text where the cell had it.
const FIELD_PADDING: [f32; 2] = [3.0, 10.0];

pub(super) fn build<'a>(cx: ElementContext<'a>, id: NodeId, table: &'a Table) -> Element<'a> {
    let width: u32 = table.columns().iter().map(|column| column.width()).sum();
    let natural = size_for(width.min(WIDEST_NATURAL) as f32, NATURAL_ROWS);
    let width = cx.fill_width(natural.width);
    let height = cx.fill_height(natural.height);

    let is_focused = cx.focus.is_some_and(|target| target.node == id);
    // Only one row looks current, even if the edited one has left the selection behind.
    let moved = editing::away_from_cursor(cx.state, id, table);
    let cursor = moved.or(table.cursor());
    let is_selected = move |position| match moved {
        Some(edited) => position == edited,
        None => table.is_selected(table.row_at(position)),
    };
    let column = editing::current_column(cx.state, id);
    let field = field(cx, id, table, is_focused);
    let is_on_editable_cell = cursor.is_some_and(|position| table.is_editable_at(position, column));
    let cell = move |position, column: usize| {
        let value = table.value_at(position, column);
        let column = &table.columns()[column];
        Cell {
            tone: column.tone_of(&value),
            text: column.shown(value),
        }
    };
    let cells = Cells {
        target: id.into(),
        headings: headings(table),
        count: table.count(),
        cell: Box::new(cell),
        is_selected: Box::new(is_selected),
        cursor,
        column,
        scroll_requests: table.scroll_requests(),
        takes_typing: is_focused && is_on_editable_cell && field.is_none(),
        field,
        refusal: cx.state.refusal_of(id).or(editing::loss(cx.state, id)),
        size: cx.size_of(id, width, height),
        is_focused,
        is_enabled: cx.is_enabled,
    };
    // Unlike a control, a container lets keys through, to the field.
    cx.container(id, Element::new(cells))
}

fn headings(table: &Table) -> Vec<Heading<'_>> {
    let mut headings = Vec::new();
    for (index, column) in table.columns().iter().enumerate() {
        let sort = table.sort().filter(|(sorted, _)| *sorted == index);
        headings.push(Heading {
            title: column.title(),
            width: column.width(),
            order: sort.map(|(_, order)| order),
            is_numeric: column.is_numeric(),
            has_badges: column.is_choice(),
        });
    }
    headings
}

fn field<'a>(
    mut cx: ElementContext<'a>,
    id: NodeId,
    table: &Table,
    is_focused: bool,
) -> Option<CellField<'a>> {
    let (edit, position) = editing::under_way(cx.state, id, table)?;
    let target = Part::Field.of(id);
    // The table is one stop for Tab, and its field has the keyboard whenever it does.
    cx.focus = is_focused.then_some(target);
    let padding = Padding::from(FIELD_PADDING);
    let line_height = ROW_HEIGHT - padding.top - padding.bottom;
    let line_height = LineHeight::Absolute(line_height.into());
    let text = cx.state.draft_of(id)?;
    let input = cx
        .text_input(target, "", text)
        .with(|input| input.padding(padding).line_height(line_height));
    Some(CellField {
        row: position,
        column: edit.column,
        text,
        element: cx.line_field(target, input, text, FieldAccess::Writable),
        continues_typing: edit.began_by_typing,
    })
}
