//! A small iced daemon, for the tests that need a process: it exits, panics and opens windows.
//!
//! `COUNTER` makes it go wrong at the second count: `exit`, `update` or `view`. `QUIT_CODE` is the
//! code that it quits with. With `SLOW_OPENING`, a window opens only after a timer.

use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, process};

use iced::widget::{button, column, text, text_input};
use iced::window::{self, Id, Position};
use iced::{Element, Point, Task};

#[derive(Clone, Debug)]
enum Message {
    Count,
    Open,
    Close(Id),
    Quit,
    Copy,
    Pin(String),
}

struct Counter {
    count: u32,
    first_window: Id,
    pin: String,
}

fn main() -> iced::Result {
    // Before dacapo is attached, as many programs read their settings.
    let saved = fs::read_to_string(file()).unwrap_or_default();
    let count = saved.parse().unwrap_or(0);
    let daemon = iced::daemon(move || Counter::new(count), Counter::update, Counter::view)
        .title(Counter::title)
        .default_font(iced::Font::with_name("Fira Sans"));
    dacapo_iced::attach(daemon).run()
}

fn file() -> PathBuf {
    dirs::home_dir().unwrap_or_default().join("count")
}

fn open_at(x: f32) -> (Id, Task<Message>) {
    let (id, opened) = window::open(window::Settings {
        size: (300.0, 300.0).into(),
        position: Position::Specific(Point::new(x, 0.0)),
        ..window::Settings::default()
    });
    (id, opened.discard())
}

impl Counter {
    fn new(count: u32) -> (Self, Task<Message>) {
        let (first_window, opened) = open_at(0.0);
        let counter = Self {
            count,
            first_window,
            pin: String::new(),
        };
        (counter, opened)
    }

    fn has_fault(&self, fault: &str) -> bool {
        self.count == 2 && env::var("COUNTER").is_ok_and(|it| it == fault)
    }

    fn update(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Count => self.count += 1,
            Message::Open if env::var_os("SLOW_OPENING").is_some() => {
                let pause = async { tokio::time::sleep(Duration::from_millis(20)).await };
                return Task::future(pause).then(|()| open_at(400.0).1);
            }
            Message::Open => return open_at(400.0).1,
            Message::Close(id) => return window::close(id),
            Message::Copy => return iced::clipboard::write("maple-leaf".to_owned()),
            Message::Pin(pin) => self.pin = pin,
            Message::Quit => {
                fs::write(file(), self.count.to_string()).expect("there is a home folder");
                let code = env::var("QUIT_CODE").ok().and_then(|it| it.parse().ok());
                process::exit(code.unwrap_or(0));
            }
        }
        assert!(!self.has_fault("update"), "update has failed");
        if self.has_fault("exit") {
            process::exit(0);
        }
        Task::none()
    }

    fn title(&self, id: Id) -> String {
        let role = if id == self.first_window {
            "Counter"
        } else {
            "Helper"
        };
        format!("{role} {}", self.count)
    }

    /// Each control is 40 pixels below the one before.
    fn view(&self, id: Id) -> Element<'_, Message> {
        assert!(!self.has_fault("view"), "view has failed");
        let control = |label, message| button(label).height(40).on_press(message);
        column![
            control("Count", Message::Count),
            control("Open", Message::Open),
            control("Close", Message::Close(id)),
            control("Quit", Message::Quit),
            control("Copy", Message::Copy),
            text_input("PIN", &self.pin)
                .secure(true)
                .on_input(Message::Pin),
            text!("{} digits", self.pin.len()),
        ]
        .into()
    }
}
