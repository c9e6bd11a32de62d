//! The state, and what each message does to it.

use iced::keyboard::{self, Key, key::Named};
use iced::{Subscription, Task};

use crate::chore::{Chore, Filter, Room};
use crate::{runtime, storage};

const USUAL_MINUTES: u8 = 15;
const SHORTEST_PIN: usize = 4;

#[derive(Default)]
pub(crate) struct App {
    pub(crate) chores: Vec<Chore>,
    pub(crate) new_title: String,
    pub(crate) filter: Filter,
    pub(crate) dialog: Option<Dialog>,
    /// The seconds that have been spent, while the timer runs.
    pub(crate) timer: Option<u32>,
    /// While there is one, no chore can be added or changed.
    pub(crate) pin: Option<String>,
    pub(crate) status: String,
    has_changes: bool,
}

pub(crate) enum Dialog {
    Edit { index: usize, draft: Chore },
    Pin { typed: String },
}

#[derive(Clone, Debug)]
pub(crate) enum Message {
    Loaded(Result<Vec<Chore>, String>),
    Save,
    Saved(Result<usize, String>),
    NewTitle(String),
    Add,
    Check(usize, bool),
    Filter(Filter),
    Timer(bool),
    Tick,
    Edit(usize),
    Change(Change),
    Delete,
    AskForPin,
    Pin(String),
    Confirm,
    Dismiss,
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Title(String),
    Room(Room),
    Minutes(u8),
}

impl App {
    pub(crate) fn new() -> (Self, Task<Message>) {
        let load = Task::perform(storage::load(), Message::Loaded);
        (Self::default(), load)
    }

    pub(crate) fn title(&self) -> String {
        let mark = if self.has_changes { " (unsaved)" } else { "" };
        format!("Chores{mark}")
    }

    pub(crate) fn subscription(&self) -> Subscription<Message> {
        let keys = keyboard::listen().filter_map(shortcut);
        if self.timer.is_none() {
            return keys;
        }
        Subscription::batch([keys, runtime::every_second().map(|()| Message::Tick)])
    }

    pub(crate) fn update(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Loaded(Ok(chores)) => self.chores = chores,
            Message::Save => {
                return Task::perform(storage::save(self.chores.clone()), Message::Saved);
            }
            Message::Saved(Ok(count)) => {
                self.has_changes = false;
                self.status = format!("Saved {count} chores");
            }
            Message::Loaded(Err(error)) | Message::Saved(Err(error)) => self.status = error,
            Message::NewTitle(title) => self.new_title = title,
            Message::Add => self.add(),
            Message::Check(index, is_done) => {
                self.chores[index].is_done = is_done;
                self.has_changes = true;
            }
            Message::Filter(filter) => self.filter = filter,
            Message::Timer(is_on) => self.timer = is_on.then_some(0),
            Message::Tick => self.timer = self.timer.map(|seconds| seconds + 1),
            Message::Edit(index) => {
                let draft = self.chores[index].clone();
                self.dialog = Some(Dialog::Edit { index, draft });
            }
            Message::Change(change) => self.change_draft(change),
            Message::Delete => self.delete(),
            Message::AskForPin => {
                let typed = String::new();
                self.dialog = Some(Dialog::Pin { typed });
            }
            Message::Pin(typed) => self.dialog = Some(Dialog::Pin { typed }),
            Message::Confirm => self.confirm(),
            Message::Dismiss => self.dialog = None,
        }
        Task::none()
    }

    /// The minutes that the open chores will take.
    pub(crate) fn minutes_left(&self) -> u32 {
        let open = self.chores.iter().filter(|chore| !chore.is_done);
        open.map(|chore| u32::from(chore.minutes)).sum()
    }

    fn add(&mut self) {
        let title = self.new_title.trim().to_owned();
        if title.is_empty() || self.chores.iter().any(|chore| chore.title == title) {
            self.status = "Give it a title of its own".to_owned();
            return;
        }
        self.status = format!("Added {title}");
        self.chores.push(Chore {
            title,
            room: Room::default(),
            minutes: USUAL_MINUTES,
            is_done: false,
        });
        self.new_title.clear();
        self.has_changes = true;
    }

    fn change_draft(&mut self, change: Change) {
        let Some(Dialog::Edit { draft, .. }) = &mut self.dialog else {
            return;
        };
        match change {
            Change::Title(title) => draft.title = title,
            Change::Room(room) => draft.room = room,
            Change::Minutes(minutes) => draft.minutes = minutes,
        }
    }

    fn delete(&mut self) {
        if let Some(Dialog::Edit { index, .. }) = self.dialog.take() {
            self.status = format!("Deleted {}", self.chores.remove(index).title);
            self.has_changes = true;
        }
    }

    fn confirm(&mut self) {
        match self.dialog.take() {
            Some(Dialog::Edit { index, draft }) => {
                self.chores[index] = draft;
                self.has_changes = true;
            }
            Some(Dialog::Pin { typed }) => self.status = self.use_pin(typed).to_owned(),
            None => {}
        }
    }

    /// Locks or unlocks the list, and says what has come of that.
    fn use_pin(&mut self, typed: String) -> &'static str {
        match &self.pin {
            None if typed.chars().count() < SHORTEST_PIN => "That PIN is too short",
            None => {
                self.pin = Some(typed);
                "Locked"
            }
            Some(pin) if *pin == typed => {
                self.pin = None;
                "Unlocked"
            }
            Some(_) => "That is not the PIN",
        }
    }
}

fn shortcut(event: keyboard::Event) -> Option<Message> {
    let keyboard::Event::KeyPressed { key, modifiers, .. } = event else {
        return None;
    };
    match key.as_ref() {
        Key::Named(Named::Escape) => Some(Message::Dismiss),
        Key::Character("s") if modifiers.command() => Some(Message::Save),
        _ => None,
    }
}
