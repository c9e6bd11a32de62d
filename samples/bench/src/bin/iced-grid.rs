//! probe's grid in plain iced. `iced-grid BUTTONS test FOLDER` plays the folder's script with `iced_test::run`, and
//! `iced-grid BUTTONS show FRAMES` draws so many frames in a window, each with a new count.

use std::error::Error;

use iced::widget::{Column, Row, button, column, scrollable, text};
use iced::{Element, Font, Task, window};

struct Grid {
    count: u64,
    captions: Vec<String>,
}

fn view(grid: &Grid) -> Element<'_, ()> {
    let rows = grid.captions.chunks(20).map(|row| {
        Row::with_children(
            row.iter()
                .map(|caption| button(text(caption).size(14)).on_press(()).into()),
        )
        .into()
    });
    column![text(grid.count), scrollable(Column::with_children(rows))].into()
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [buttons, action, value] = &words[..] else {
        return Err("give BUTTONS test FOLDER, or BUTTONS show FRAMES".into());
    };
    let buttons: usize = buttons.parse()?;
    let boot = move || Grid {
        count: 0,
        captions: (0..buttons).map(|index| format!("B{index}")).collect(),
    };
    if action == "test" {
        return Ok(iced_test::run(
            iced::application(boot, |grid: &mut Grid, ()| grid.count += 1, view),
            value,
        )?);
    }
    let frames: u64 = value.parse()?;
    let update = move |grid: &mut Grid, ()| {
        grid.count += 1;
        if grid.count < frames {
            Task::none()
        } else {
            iced::exit()
        }
    };
    let application =
        iced::application(boot, update, view).subscription(|_| window::frames().map(drop));
    Ok(application
        .default_font(Font::with_name("Fira Sans"))
        .window_size((1500, 800))
        .run()?)
}
