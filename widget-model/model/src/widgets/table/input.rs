//! What a person does to a table, and how that is spelt in a record.

use std::sync::Arc;

use super::column::WIDTHS;
use super::contents::{Contents, RowAddress, SortOrder};
use crate::codec::shared_text;
use crate::widgets::selection::{MODES, SelectMode};
use crate::{Input, Refusal, Wording};

const SELECT: &str = "TableSelect";
const SELECT_ALL: &str = "TableSelectAll";
const ACTIVATE: &str = "TableActivate";
const SORT: &str = "TableSort";
const RESIZE: &str = "TableResize";
const EDIT: &str = "TableEdit";
const COPY: &str = "TableCopy";
const EVENTS: [&str; 7] = [SELECT, SELECT_ALL, ACTIVATE, SORT, RESIZE, EDIT, COPY];

/// In the order of their numbers in a record.
const ORDERS: [Option<SortOrder>; 3] = [
    None,
    Some(SortOrder::Ascending),
    Some(SortOrder::Descending),
];

/// Something done to a table. A row is given by its position from the top, which no record holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableInput {
    /// A click on a row.
    Select(usize, SelectMode),
    /// Ctrl+A.
    SelectAll,
    /// Enter on a row, or a double click on a cell that cannot be edited.
    Activate(usize),
    /// A click on a column's heading. With `None` the rows return to the application's order.
    Sort(usize, Option<SortOrder>),
    /// A column's edge was dragged, to give it this width.
    Resize(usize, u32),
    /// An edit in place was committed.
    #[expect(missing_docs)]
    Edit {
        position: usize,
        column: usize,
        text: Arc<str>,
    },
    /// Ctrl+C.
    Copy,
}

pub(super) fn encode(contents: &Contents, typed: TableInput) -> Input {
    let on_column = |event, column: usize| Input::new(event).with(&*contents.columns[column].key);
    match typed {
        TableInput::Select(position, mode) => selection_of(&contents.address(position), mode),
        TableInput::SelectAll => Input::new(SELECT_ALL),
        TableInput::Activate(position) => {
            let address = contents.address(position);
            address.add_to(Input::new(ACTIVATE).with(0))
        }
        TableInput::Sort(column, order) => {
            let number = ORDERS.iter().position(|it| *it == order).unwrap_or(0);
            on_column(SORT, column).with(number as i64)
        }
        TableInput::Resize(column, width) => on_column(RESIZE, column).with(i64::from(width)),
        TableInput::Edit {
            position,
            column,
            text,
        } => {
            let address = contents.address(position);
            address.add_to(on_column(EDIT, column).with(&*text))
        }
        TableInput::Copy => Input::new(COPY),
    }
}

pub(super) fn selection_of(address: &RowAddress, mode: SelectMode) -> Input {
    address.add_to(Input::new(SELECT).with(mode as i64))
}

pub(super) fn decode(contents: &Contents, input: &Input) -> Result<TableInput, Refusal> {
    let row_from = |first| contents.find(&RowAddress::read(input, first)?);
    let column = || find_column(contents, input.text(0)?);
    Ok(match input.event() {
        SELECT => TableInput::Select(row_from(1)?, input.choice(0, &MODES)?),
        SELECT_ALL => TableInput::SelectAll,
        ACTIVATE => TableInput::Activate(row_from(1)?),
        SORT => TableInput::Sort(column()?, input.choice(1, &ORDERS)?),
        RESIZE => TableInput::Resize(column()?, read_width(input)?),
        EDIT => TableInput::Edit {
            column: column()?,
            text: shared_text(input, 1)?,
            position: row_from(2)?,
        },
        COPY => TableInput::Copy,
        _ => return Err(input.unknown(&EVENTS)),
    })
}

pub(super) fn sentence(wording: &Wording<'_>) -> Option<String> {
    let event = EVENTS.into_iter().find(|event| wording.is(event))?;
    let table = wording.subject();
    let column = wording.datum(0);
    let row = wording.texts().unwrap_or_else(|| r#""""#.to_owned());
    Some(match event {
        SELECT => format!("{} {row} in {table}", SelectMode::verb_in(wording)),
        SELECT_ALL => format!("Select all in {table}"),
        ACTIVATE => format!("Double-click {row} in {table}"),
        SORT => match ORDERS.get(wording.rounded(1) as usize) {
            Some(Some(SortOrder::Ascending)) => format!("Sort {table} by {column}"),
            Some(Some(SortOrder::Descending)) => format!("Sort {table} by {column}, descending"),
            _ => format!("Stop sorting {table} by {column}"),
        },
        RESIZE => format!("Resize {column} to {} in {table}", wording.datum(1)),
        EDIT => {
            let text = wording.datum(1);
            format!("Set {column} of {} to {text} in {table}", wording.datum(3))
        }
        _ => format!("Copy the selection of {table}"),
    })
}

fn find_column(contents: &Contents, key: &str) -> Result<usize, Refusal> {
    let keys = contents.columns.iter().map(|column| &column.key);
    keys.clone().position(|it| it == key).ok_or_else(|| {
        let present = keys.map(|key| format!("{key:?}"));
        Refusal::missing(format!("the column {key:?}"), present)
    })
}

fn read_width(input: &Input) -> Result<u32, Refusal> {
    match u32::try_from(input.int(1)?) {
        Ok(width) if WIDTHS.contains(&width) => Ok(width),
        _ => {
            let kind = format!("a width from {} to {}", WIDTHS.start(), WIDTHS.end());
            Err(input.wrong(1, &kind))
        }
    }
}
