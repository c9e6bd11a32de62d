//! probe's grid in plain iced.
//!
//! - `iced-grid BUTTONS test FOLDER` plays the folder's script with `iced_test::run`.
//! - `iced-grid BUTTONS show FRAMES` draws so many frames in a window, each with a new count.

use std::error::Error;

use iced::widget::{Column, Row, button, column, scrollable, text};
use iced::{Element, Font, Task, window};

const COLUMNS: usize = 20;

struct Grid {
    count: u64,
    captions: Vec<String>,
}

impl Grid {
    fn new(buttons: usize) -> Self {
        Self {
            count: 0,
            captions: (0..buttons).map(|index| format!("B{index}")).collect(),
        }
    }
}

fn view(grid: &Grid) -> Element<'_, ()> {
    let rows = grid.captions.chunks(COLUMNS).map(|captions| {
        let buttons = captions
            .iter()
            .map(|caption| button(text(caption).size(14)).on_press(()).into());
        Row::with_children(buttons).into()
    });
    column![text(grid.count), scrollable(Column::with_children(rows))].into()
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [buttons, action, value] = &words[..] else {
        return Err("give BUTTONS test FOLDER, or BUTTONS show FRAMES".into());
    };
    if action == "test" {
        test(buttons.parse()?, value)
    } else {
        show(buttons.parse()?, value.parse()?)
    }
}

fn test(buttons: usize, folder: &str) -> Result<(), Box<dyn Error>> {
    let update = |grid: &mut Grid, ()| grid.count += 1;
    let application = iced::application(move || Grid::new(buttons), update, view);
    iced_test::run(application, folder)?;
    Ok(())
}

fn show(buttons: usize, frames: u64) -> Result<(), Box<dyn Error>> {
    let update = move |grid: &mut Grid, ()| {
        grid.count += 1;
        if grid.count < frames {
            Task::none()
        } else {
            iced::exit()
        }
    };
    iced::application(move || Grid::new(buttons), update, view)
        .subscription(|_| window::frames().map(drop))
        .default_font(Font::with_name("Fira Sans"))
        .window_size((1500, 800))
        .run()?;
    Ok(())
}
