//! The same grid in plain iced, clicked by `iced_test::run`.

use std::fs;
use std::path::Path;

use iced::Element;
use iced::widget::{Column, Row, button, column, scrollable, text};

use crate::{Result, records};

pub(crate) fn write(folder: &Path, buttons: usize, clicks: usize) -> Result<()> {
    fs::create_dir_all(folder)?;
    let lines: String = records::clicked(buttons, clicks).map(|name| format!("click \"{name}\"\n")).collect();
    Ok(fs::write(
        folder.join("grid.ice"),
        format!("viewport: 1500x800\nmode: Immediate\n-----\n{lines}expect \"{clicks}\"\n"),
    )?)
}

pub(crate) fn run(folder: &Path, buttons: usize) -> Result<()> {
    let boot = move || (0, (0..buttons).map(|index| format!("B{index}")).collect());
    Ok(iced_test::run(iced::application(boot, |(count, _): &mut Grid, ()| *count += 1, view), folder)?)
}

/// The count, and the captions.
type Grid = (u64, Vec<String>);

fn view((count, captions): &Grid) -> Element<'_, ()> {
    let rows = captions.chunks(20).map(|row| {
        Row::with_children(row.iter().map(|caption| button(text(caption).size(14)).on_press(()).into())).into()
    });
    column![text(count), scrollable(Column::with_children(rows))].into()
}
