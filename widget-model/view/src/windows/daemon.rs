//! The program that iced runs: it passes messages on, and wakes the driver when that asks.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use dacapo_model::{NodeId, Theme};
use iced::{Renderer, Task, window};

use super::backlog::DeferredClipboard;
use super::event::{Event, Owner};
use super::platform::Platform;
use super::window_set::WindowSet;
use crate::driver::{Driver, Next};
use crate::message::Message;
use crate::recipient::{Interactivity, Recipient};
use crate::style;
use crate::window_sizer::software_renderer;

/// How often a tick that waits for a window is tried again.
const OPENING_POLL: Duration = Duration::from_millis(10);
/// How long the application's windows wait for the capture bar to get the focus.
const LONGEST_WAIT_FOR_BAR: Duration = Duration::from_secs(3);

/// Where the driver is before and after the event loop. iced owns its program's state, and never
/// gives it back.
pub(super) type DriverSlot = Rc<Cell<Option<Box<dyn Driver>>>>;

pub(super) struct Daemon {
    /// `None` only while it is dropped.
    driver: Option<Box<dyn Driver>>,
    slot: DriverSlot,
    app: WindowSet,
    bar: WindowSet,
    /// Under Wayland the window that is drawn last has the focus. So the application's first ones
    /// open only once the bar has had it, or at this time.
    bar_deadline: Option<Instant>,
    /// To measure contents before they have a window.
    renderer: Renderer,
    started: Instant,
    /// How many of a replay's gestures have ended.
    gestures: u32,
    /// When the earliest tick that has been asked for will come.
    tick_due: Option<Instant>,
    /// Whether a task waits for the driver's wakeup.
    is_listening: bool,
    /// Whether that has ended, and the driver has not been ticked since.
    is_woken: bool,
}

/// What a window shows.
struct Shown<'a> {
    set: &'a WindowSet,
    recipient: &'a dyn Recipient,
    surface: NodeId,
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.slot.set(self.driver.take());
    }
}

impl Daemon {
    pub(super) fn new(slot: DriverSlot) -> Self {
        let driver = slot.take();
        let bar = driver
            .as_deref()
            .and_then(|it| Owner::CaptureBar.recipient(it));
        let waits_for_bar = bar.is_some() && Platform::detect().is_wayland();
        Self {
            bar_deadline: waits_for_bar.then(|| Instant::now() + LONGEST_WAIT_FOR_BAR),
            driver,
            slot,
            app: WindowSet::new(Owner::Application),
            bar: WindowSet::new(Owner::CaptureBar),
            renderer: software_renderer(),
            started: Instant::now(),
            gestures: 0,
            tick_due: None,
            is_listening: false,
            is_woken: false,
        }
    }

    pub(super) fn update(&mut self, event: Event) -> Task<Event> {
        let now = self.click_time(&event);
        let Some(driver) = self.driver.as_deref_mut() else {
            return Task::none();
        };
        if driver.next() == Next::Exit {
            return iced::exit();
        }
        match event {
            Event::Message(owner, Message::Backlog(surface)) => {
                return self.work_off(owner, surface);
            }
            Event::Message(Owner::CaptureBar, message) => {
                // Whatever the bar does must come after all that was done in the application.
                if let Message::Press(_)
                | Message::Focus(_)
                | Message::Key(..)
                | Message::Assist(..) = message
                {
                    self.app.finish_gestures(driver);
                }
                if let Message::Window(_, window::Event::Focused) = message {
                    self.bar_deadline = None;
                    driver.bar_focused();
                }
                self.bar.update(driver, message, now);
                driver.tick();
            }
            Event::Message(Owner::Application, message) => {
                let ends_gesture = matches!(message, Message::GestureEnded);
                self.app.update(driver, message, now);
                if ends_gesture {
                    self.gestures += 1;
                    driver.gesture_ended();
                }
            }
            Event::Identified(id, system) => {
                self.bar.identify(driver, id, system);
                self.app.identify(driver, id, system);
            }
            Event::SystemAnswer(surface, answer) => self.app.answered(driver, surface, answer),
            Event::Woken => {
                self.is_listening = false;
                self.is_woken = true;
            }
            Event::Tick => {
                self.tick_due.take_if(|due| *due <= Instant::now());
                self.bar.give_resizes_due(driver);
                self.app.give_resizes_due(driver);
                let is_ready = self.bar_deadline.is_none() && self.app.is_ready();
                if is_ready && driver.next() != Next::Exit {
                    self.is_woken = false;
                    driver.tick();
                }
            }
        }
        self.settle()
    }

    /// Handles the input that waits in a surface, as far as that can be done with no frame.
    fn work_off(&mut self, owner: Owner, surface: NodeId) -> Task<Event> {
        let mut clipboard = DeferredClipboard::default();
        let mut tasks = Vec::new();
        while let Some(driver) = self.driver.as_deref()
            && driver.next() != Next::Exit
        {
            let set = match owner {
                Owner::Application => &self.app,
                Owner::CaptureBar => &self.bar,
            };
            let Some(messages) = set.work_off(driver, surface, &self.renderer, &mut clipboard)
            else {
                break;
            };
            for message in messages {
                tasks.push(self.update(Event::Message(owner, message)));
            }
        }
        tasks.push(clipboard.into_task());
        Task::batch(tasks)
    }

    /// Opens, closes and resizes windows to match the model, and asks for the next tick.
    pub(super) fn settle(&mut self) -> Task<Event> {
        let Some(driver) = self.driver.as_deref() else {
            return Task::none();
        };
        let now = Instant::now();
        let wanted = match driver.next() {
            Next::Exit => return iced::exit(),
            _ if self.is_woken => Some(now),
            Next::After(delay) => now.checked_add(delay),
            Next::Idle => None,
        };
        // The bar's window opens first, so that the application's has the focus.
        let bar = self.bar.settle(driver, &self.renderer);
        self.bar_deadline.take_if(|deadline| *deadline <= now);
        let app = match self.bar_deadline {
            Some(_) => Task::none(),
            None => self.app.settle(driver, &self.renderer),
        };
        let mut woken = Task::none();
        if !self.is_listening
            && !self.is_woken
            && let Some(wakeup) = driver.wakeup()
        {
            self.is_listening = true;
            woken = Task::perform(wakeup, |()| Event::Woken);
        }
        let tick = self.schedule_tick(wanted, now);
        Task::batch([bar, app, woken, tick, self.bar.expose(), self.app.expose()])
    }

    pub(super) fn view(&self, id: window::Id) -> iced::Element<'_, Event> {
        let Some(shown) = self.shown_in(id) else {
            return self.view_of_closing(id);
        };
        let owner = shown.set.owner;
        let root = shown.set.root(shown.recipient, shown.surface);
        root.map(move |message| Event::Message(owner, message))
    }

    pub(super) fn title(&self, id: window::Id) -> String {
        let Some(shown) = self.shown_in(id) else {
            return String::new();
        };
        let node = &shown.recipient.app().tree()[shown.surface];
        let window = shown.set.view.views.window_of(node);
        let title = window.map_or("", |window| window.title);
        // The windowing system takes a C string.
        title.replace('\0', " ")
    }

    pub(super) fn theme(&self, _: window::Id) -> iced::Theme {
        let wanted = match &self.driver {
            Some(driver) => driver.app().tree().theme(),
            None => Theme::Automatic,
        };
        style::theme(wanted)
    }

    fn view_of_closing(&self, id: window::Id) -> iced::Element<'_, Event> {
        for set in [&self.bar, &self.app] {
            if let Some(relay) = set.key_relay(id) {
                let owner = set.owner;
                return relay.map(move |message| Event::Message(owner, message));
            }
        }
        iced::widget::space().into()
    }

    /// The time by which double clicks are told from single ones.
    fn click_time(&self, event: &Event) -> Duration {
        let interactivity = self.driver.as_ref().map(|driver| driver.interactivity());
        if interactivity == Some(Interactivity::Rehearsal) {
            // It stands still within a gesture and leaps between two, whatever the replay's speed.
            return Duration::from_secs(self.gestures.into());
        }
        match event {
            Event::Message(_, Message::Rows(.., Some(arrived))) => {
                arrived.saturating_duration_since(self.started)
            }
            _ => self.started.elapsed(),
        }
    }

    /// Sets a timer for the driver's tick or for what the windows wait for, unless one will come sooner.
    fn schedule_tick(&mut self, mut wanted: Option<Instant>, now: Instant) -> Task<Event> {
        // The driver is not ticked until the windows are ready, so asking at once would spin.
        if self.bar_deadline.is_some() {
            wanted = self.bar_deadline;
        } else if !self.app.is_ready() {
            wanted = wanted.map(|due| due.max(now + OPENING_POLL));
        }
        let Some(due) = [wanted, self.app.next_due(), self.bar.next_due()]
            .into_iter()
            .flatten()
            .min()
        else {
            return Task::none();
        };
        if self.tick_due.is_some_and(|asked| asked <= due) {
            return Task::none();
        }
        self.tick_due = Some(due);
        let delay = futures_timer::Delay::new(due.saturating_duration_since(now));
        Task::perform(delay, |()| Event::Tick)
    }

    /// `None` for a window whose surface is gone, and that has yet to close.
    fn shown_in(&self, id: window::Id) -> Option<Shown<'_>> {
        let driver = self.driver.as_deref()?;
        [&self.bar, &self.app].into_iter().find_map(|set| {
            let recipient = set.owner.recipient(driver)?;
            let surface = set.surface_in(id)?;
            recipient.app().tree().get(surface)?;
            Some(Shown {
                set,
                recipient,
                surface,
            })
        })
    }
}
