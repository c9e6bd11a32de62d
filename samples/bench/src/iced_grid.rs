//! probe's grid in plain iced, which two programs share.

use iced::Element;
use iced::widget::{Column, Row, button, column, scrollable, text};

const COLUMNS: usize = 20;

pub(crate) struct Grid {
    pub(crate) count: u64,
    pub(crate) captions: Vec<String>,
}

impl Grid {
    pub(crate) fn new(buttons: usize) -> Self {
        Self {
            count: 0,
            captions: (0..buttons).map(|index| format!("B{index}")).collect(),
        }
    }
}

pub(crate) fn view(grid: &Grid) -> Element<'_, ()> {
    let rows = grid.captions.chunks(COLUMNS).map(|captions| {
        let buttons = captions
            .iter()
            .map(|caption| button(text(caption).size(14)).on_press(()).into());
        Row::with_children(buttons).into()
    });
    column![text(grid.count), scrollable(Column::with_children(rows))].into()
}
