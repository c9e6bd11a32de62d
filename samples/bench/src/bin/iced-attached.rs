//! Two plain iced programs with dacapo attached, for the benchmark `iced`.
//!
//! - `iced-attached grid BUTTONS` is the program of `iced-grid`.
//! - `iced-attached reversing BUTTONS` is the same, but each click reverses the buttons.
//! - `iced-attached notes PAUSE [FOLDER]` is a list that saves itself after each change, and then
//!   pauses for so many milliseconds. With a folder, `iced_test::run` plays that folder's script.

#[path = "../iced_grid.rs"]
mod iced_grid;
#[expect(dead_code)]
#[path = "../../../chores/src/runtime.rs"]
mod runtime;

use std::error::Error;
use std::time::Duration;

use iced::widget::{column, text, text_input};
use iced::{Element, Task};

use crate::iced_grid::Grid;

#[derive(Default)]
struct Notes {
    lines: Vec<String>,
    draft: String,
    pause: Duration,
    has_changes: bool,
    is_saving: bool,
}

#[derive(Clone, Debug)]
enum Message {
    Draft(String),
    Add,
    Saved,
}

impl Notes {
    fn update(&mut self, message: Message) -> Task<Message> {
        self.has_changes |= !matches!(message, Message::Saved);
        match message {
            Message::Draft(draft) => self.draft = draft,
            Message::Add => self.lines.push(std::mem::take(&mut self.draft)),
            Message::Saved => self.is_saving = false,
        }
        if self.is_saving || !self.has_changes {
            return Task::none();
        }
        self.is_saving = true;
        self.has_changes = false;
        let pause = self.pause;
        Task::future(async move {
            tokio::time::sleep(pause).await;
            Message::Saved
        })
    }

    fn view(&self) -> Element<'_, Message> {
        let draft = text_input("New note", &self.draft).on_input(Message::Draft);
        let lines = column(self.lines.iter().map(|line| text(line).into()));
        let count = text!("{} notes", self.lines.len());
        column![draft.on_submit(Message::Add), count, lines].into()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    match &words[..] {
        [name, buttons] if name == "grid" => grid(buttons.parse()?, false),
        [name, buttons] if name == "reversing" => grid(buttons.parse()?, true),
        [name, pause, folder @ ..] if name == "notes" => notes(pause.parse()?, folder.first()),
        _ => Err("give grid BUTTONS, reversing BUTTONS, or notes PAUSE [FOLDER]".into()),
    }
}

fn grid(buttons: usize, reverses: bool) -> Result<(), Box<dyn Error>> {
    let update = move |grid: &mut Grid, ()| {
        grid.count += 1;
        if reverses {
            grid.captions.reverse();
        }
    };
    let application = iced::application(move || Grid::new(buttons), update, iced_grid::view);
    Ok(dacapo_iced::attach(application.window_size((1500, 800))).run()?)
}

fn notes(pause: u64, folder: Option<&String>) -> Result<(), Box<dyn Error>> {
    let boot = move || Notes {
        pause: Duration::from_millis(pause),
        ..Notes::default()
    };
    let application = iced::application(boot, Notes::update, Notes::view);
    let application = application.executor::<runtime::Tokio>();
    match folder {
        Some(folder) => iced_test::run(application, folder)?,
        None => dacapo_iced::attach(application).run()?,
    }
    Ok(())
}
