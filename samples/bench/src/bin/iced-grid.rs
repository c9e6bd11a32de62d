//! probe's grid in plain iced.
//!
//! - `iced-grid BUTTONS test FOLDER` plays the folder's script with `iced_test::run`.
//! - `iced-grid BUTTONS show FRAMES` draws so many frames in a window, each with a new count.
//! - `iced-grid BUTTONS use -` opens the window for a person.

#[path = "../iced_grid.rs"]
mod iced_grid;

use std::error::Error;

use iced::{Font, Task, window};

use crate::iced_grid::{Grid, view};

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [buttons, action, value] = &words[..] else {
        return Err("give BUTTONS test FOLDER, BUTTONS show FRAMES, or BUTTONS use -".into());
    };
    match action.as_str() {
        "test" => test(buttons.parse()?, value),
        "use" => open(buttons.parse()?),
        _ => show(buttons.parse()?, value.parse()?),
    }
}

fn open(buttons: usize) -> Result<(), Box<dyn Error>> {
    let update = |grid: &mut Grid, ()| grid.count += 1;
    iced::application(move || Grid::new(buttons), update, view)
        .default_font(Font::with_name("Fira Sans"))
        .window_size((1500, 800))
        .run()?;
    Ok(())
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
