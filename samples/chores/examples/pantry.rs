//! A small iced program that the tests of repair, shrinking and exploration change at will.
//!
//! `PANTRY` lists the changes, with commas between. `Save=Store` rewords a text, and
//! [`Pantry::has`] asks for the others.

use std::time::Duration;
use std::{env, fs, thread};

use iced::futures::channel::oneshot;
use iced::futures::future;
use iced::widget::{
    Column, button, center, checkbox, column, opaque, pick_list, radio, row, stack, text,
    text_input,
};
use iced::{Element, Task};

const SHELVES: [&str; 2] = ["Upper", "Lower"];

#[derive(Clone, Debug)]
enum Message {
    Draft(String),
    Note(String),
    Add,
    Delete(usize),
    Sort(bool),
    Shelf(Shelf),
    Lock,
    Tools,
    Clear,
    Save,
    Saved,
    Stored,
    /// Asks before it does what the message says.
    Ask(Box<Message>),
    Confirm,
    Dismiss,
    Owner(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shelf {
    Upper,
    Lower,
}

impl std::fmt::Display for Shelf {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&worded(SHELVES[*self as usize]))
    }
}

#[derive(Default)]
struct Pantry {
    items: Vec<String>,
    draft: String,
    note: String,
    is_sorted: bool,
    shelf: Option<Shelf>,
    has_tools: bool,
    saves: u32,
    /// What is done if the person says Yes.
    asked: Option<Message>,
    owner: String,
}

fn changes() -> Vec<String> {
    let changes = env::var("PANTRY").unwrap_or_default();
    changes.split(',').map(str::to_owned).collect()
}

fn worded(words: &str) -> String {
    let prefix = format!("{words}=");
    let changes = changes();
    let new = changes.iter().find_map(|it| it.strip_prefix(&prefix));
    new.unwrap_or(words).to_owned()
}

fn labelled(words: &str, mut message: Message) -> Element<'static, Message> {
    if Pantry::has(&format!("ask {words}")) {
        message = Message::Ask(Box::new(message));
    }
    button(text(worded(words))).on_press(message).into()
}

impl Pantry {
    fn has(change: &str) -> bool {
        changes().iter().any(|it| it == change)
    }

    fn new() -> (Self, Task<Message>) {
        let seed = env::home_dir().unwrap_or_default().join(".config/pantry");
        let stock = fs::read_to_string(seed).unwrap_or_else(|_| "Flour Rice Salt".to_owned());
        let mut items: Vec<String> = stock.split_whitespace().map(worded).collect();
        if Self::has("shifted") {
            items.remove(0);
            items.push("Sugar".to_owned());
        }
        if Self::has("thousands") {
            items.extend((1..=2000).map(|number| worded(&format!("Jar {number}"))));
        }
        let pantry = Self {
            items,
            ..Self::default()
        };
        if Self::has("connected") {
            // It never ends, so a message might always be on its way.
            return (pantry, Task::future(future::pending()));
        }
        (pantry, Task::none())
    }

    fn update(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Draft(draft) => self.draft = draft,
            Message::Note(note) => self.note = note,
            Message::Ask(message) => self.asked = Some(*message),
            Message::Confirm => {
                if let Some(message) = self.asked.take() {
                    return self.update(message);
                }
            }
            Message::Dismiss => self.asked = None,
            Message::Owner(owner) => self.owner = owner,
            Message::Add if Self::has("owner") && self.owner.is_empty() => {}
            Message::Add => self.items.push(worded(&std::mem::take(&mut self.draft))),
            Message::Delete(index) => {
                let is_sound = !Self::has("fragile") || self.saves == 0;
                assert!(is_sound, "an item was deleted after a save");
                self.items.remove(index);
            }
            Message::Sort(is_sorted) => self.is_sorted = is_sorted,
            Message::Shelf(shelf) => self.shelf = Some(shelf),
            Message::Lock => {}
            Message::Tools => self.has_tools = !self.has_tools,
            Message::Clear => self.items.clear(),
            Message::Save if Self::has("prompt") => return on_joined_thread(Message::Saved),
            Message::Save if Self::has("stored") => return on_thread(Message::Stored),
            Message::Save => return on_thread(Message::Saved),
            Message::Saved | Message::Stored => self.saves += 1 + u32::from(Self::has("twice")),
        }
        Task::none()
    }

    fn view(&self) -> Element<'_, Message> {
        let draft = text_input(&worded("New item"), &self.draft).on_input(Message::Draft);
        let note = text_input(&worded("Note"), &self.note).on_input(Message::Note);
        let sorted = checkbox(self.is_sorted).label(worded("Sorted"));
        let rows = self.items.iter().enumerate().map(|(index, item)| {
            let delete = labelled("Delete", Message::Delete(index));
            row![text(item), delete].spacing(8).into()
        });

        let mut commands = row![labelled("Lock", Message::Lock)].spacing(8);
        if !Self::has("unsaved") {
            commands = commands.push(labelled("Save", Message::Save));
        }
        if Self::has("twin") {
            commands = commands.push(labelled("Keep", Message::Save));
        }
        commands = commands.push(labelled("Tools", Message::Tools));
        if self.has_tools {
            commands = commands.push(labelled("Clear", Message::Clear));
        }
        let mut page = column![
            row![draft, labelled("Add", Message::Add), note].spacing(8),
            sorted.on_toggle(Message::Sort),
            row![text(worded("Shelf")), self.shelves()].spacing(8),
            commands,
            text!("{} saves", self.saves),
            Column::with_children(rows).spacing(4),
        ];
        if Self::has("owner") {
            page = page.push(text_input("Owner", &self.owner).on_input(Message::Owner));
        }
        if self.asked.is_some() {
            let yes = labelled("Yes", Message::Confirm);
            let no = labelled("No", Message::Dismiss);
            let question = row![text(worded("Sure?")), yes, no].spacing(8);
            if Self::has("alone") {
                return question.into();
            }
            if Self::has("modal") {
                return stack![page, opaque(center(question))].into();
            }
            page = page.push(question);
        }
        page.spacing(8).padding(8).into()
    }

    fn shelves(&self) -> Element<'_, Message> {
        let shelves = [Shelf::Upper, Shelf::Lower];
        if !Self::has("radios") {
            return pick_list(shelves, self.shelf, Message::Shelf).into();
        }
        let one = |shelf: Shelf| {
            let is_crossed = Self::has("crossed");
            let meant = if is_crossed { Shelf::Upper } else { shelf };
            radio(shelf.to_string(), shelf, self.shelf, move |_| {
                Message::Shelf(meant)
            })
            .into()
        };
        row(shelves.map(one)).spacing(8).into()
    }
}

fn on_thread(message: Message) -> Task<Message> {
    let work = async {
        let (sender, receiver) = oneshot::channel();
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(20));
            sender.send(())
        });
        receiver.await
    };
    Task::perform(work, move |_| message)
}

/// The thread has always answered by the next step, so a seed decides a whole exploration.
fn on_joined_thread(message: Message) -> Task<Message> {
    let (sender, receiver) = oneshot::channel();
    let answer = async { thread::spawn(|| sender.send(())).join().is_ok() };
    // The receiver is polled first, so it is the thread that wakes the task.
    Task::perform(future::join(receiver, answer), move |_| message)
}

fn main() -> iced::Result {
    let app = iced::application(Pantry::new, Pantry::update, Pantry::view)
        .default_font(iced::Font::with_name("Fira Sans"))
        .window_size((480.0, 360.0));
    dacapo_iced::attach(app).run()
}
