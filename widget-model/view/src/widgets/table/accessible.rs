//! A table as a screen reader finds it: its headings, and the cells of the rows in view.

use accesskit::SortDirection;
use dacapo_model::NodeId;
use dacapo_model::widgets::{SortOrder, Table};

use super::editing;
use crate::accessibility::{AccessContext, Accessible, Command, Role};
use crate::message::{ColumnsEvent, RowsEvent};

pub(super) fn describe(cx: AccessContext<'_>, id: NodeId, table: &Table) -> Accessible {
    let columns = 0..table.columns().len();
    let headings = columns.map(|column| heading(id, table, column));
    let headings = Accessible::piece(id, "headings", Role::Row).with_children(headings);
    cx.source_rows(id, Role::Grid, table, |position| {
        row(cx, id, table, position)
    })
    .with_first_child(headings)
    .with(|node| {
        node.set_row_count(table.count());
        node.set_column_count(table.columns().len());
    })
}

fn heading(id: NodeId, table: &Table, column: usize) -> Accessible {
    let click = RowsEvent::Columns(ColumnsEvent::ClickHeading(column));
    let heading = Accessible::piece(id, column, Role::ColumnHeader)
        .named(table.columns()[column].title())
        .on_click(Command::Rows(click));
    let (direction, words) = match table.sort() {
        Some((sorted, SortOrder::Ascending)) if sorted == column => {
            (SortDirection::Ascending, "Sorted ascending")
        }
        Some((sorted, SortOrder::Descending)) if sorted == column => {
            (SortDirection::Descending, "Sorted descending")
        }
        _ => return heading,
    };
    // AT-SPI is not told of the direction, so it is in the description too.
    heading.with(|node| {
        node.set_sort_direction(direction);
        node.set_description(words);
    })
}

fn row(cx: AccessContext<'_>, id: NodeId, table: &Table, position: usize) -> Accessible {
    let columns = 0..table.columns().len();
    let texts: Vec<String> = columns
        .clone()
        .map(|column| table.text_at(position, column))
        .collect();
    let cells = columns.map(|column| cell(cx, id, table, position, column).named(&texts[column]));
    Accessible::row(id, Role::Row, position, &texts.join(", ")).with_children(cells)
}

/// The one that keys work on holds a field, if it can be edited.
fn cell(
    cx: AccessContext<'_>,
    id: NodeId,
    table: &Table,
    position: usize,
    column: usize,
) -> Accessible {
    let title = table.columns()[column].title();
    let press = RowsEvent::Columns(ColumnsEvent::PressCell { position, column });
    let is_current =
        table.cursor() == Some(position) && editing::current_column(cx.state, id) == column;
    let cell = Accessible::piece(id, column, Role::Cell)
        .with(|node| node.set_description(title))
        .current(is_current)
        .on_click(Command::Rows(press));
    if !is_current || !table.is_editable_at(position, column) {
        return cell;
    }

    let draft = editing::under_way(cx.state, id, table).and(cx.state.draft_of(id));
    let text = table.columns()[column].typed(table.value_at(position, column));
    let field = Accessible::piece(id, "field", Role::TextInput)
        .named(title)
        .with_text(draft.unwrap_or(&text))
        .current(draft.is_some())
        .refused(cx.state.refusal_of(id).or(editing::loss(cx.state, id)))
        .on_set_value(Command::Type);
    cell.with_child(field)
}
