//! Real windows, kept in step with a driver's application.

mod side;

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::time::{Duration, Instant};

use dacapo_model::Theme;
use iced::{Renderer, Task, window};

use self::side::{Owner, Side};
use crate::elements::Scene;
use crate::message::Message;
use crate::{Attention, Driver, Next, Recipient, ruler, style};

/// How often a tick that waits for a window is tried again.
const OPENING_POLL: Duration = Duration::from_millis(10);

/// Why the windows closed before the driver asked for it.
#[derive(Debug, thiserror::Error)]
pub enum WindowsError {
    /// There is no display, or it cannot be used.
    #[error("cannot open a window: {0}")]
    Display(String),
    /// A handler or a view panicked.
    #[error("the application panicked")]
    Panicked(Box<dyn Any + Send>),
}

/// Whether the environment names a display.
pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

/// Shows the driver's windows until it says [`Next::Exit`], and gives it back. A process can do this only once.
pub fn run<D: Driver>(driver: D) -> (D, Result<(), WindowsError>) {
    let (driver, result) = run_boxed(Box::new(driver));
    (
        *(driver as Box<dyn Any>)
            .downcast()
            .expect("it is the driver that was boxed"),
        result,
    )
}

type Slot = Rc<Cell<Option<Box<dyn Driver>>>>;

fn run_boxed(driver: Box<dyn Driver>) -> (Box<dyn Driver>, Result<(), WindowsError>) {
    if !has_display() {
        return (
            driver,
            Err(WindowsError::Display(
                "neither DISPLAY nor WAYLAND_DISPLAY is set".into(),
            )),
        );
    }
    let (slot, has_booted): (Slot, _) =
        (Rc::new(Cell::new(Some(driver))), Rc::new(Cell::new(false)));
    let boot = {
        let (slot, has_booted) = (slot.clone(), has_booted.clone());
        move || {
            has_booted.set(true);
            let mut shell = Shell::new(slot.clone());
            let task = shell.settle();
            (shell, task)
        }
    };
    let settings = iced::Settings {
        default_font: style::FONT,
        default_text_size: style::TEXT_SIZE.into(),
        ..Default::default()
    };
    let daemon = iced::daemon(boot, Shell::update, Shell::view)
        .title(Shell::title)
        .theme(Shell::theme)
        .settings(settings);
    let result = match panic::catch_unwind(AssertUnwindSafe(|| daemon.run())) {
        Ok(result) => result.map_err(|error| WindowsError::Display(error.to_string())),
        Err(panic) if has_booted.get() => Err(WindowsError::Panicked(panic)),
        // iced panics when it cannot reach the display.
        Err(_) => Err(WindowsError::Display("the display does not answer".into())),
    };
    (
        slot.take()
            .expect("the shell gives the driver back when it is dropped"),
        result,
    )
}

#[derive(Clone, Debug)]
enum Event {
    Desk(Owner, Message),
    Identified(window::Id, u64, f32),
    Tick,
}

struct Shell {
    /// `None` only while it is dropped.
    driver: Option<Box<dyn Driver>>,
    slot: Slot,
    sides: [Side; 2],
    renderer: Renderer,
    started: Instant,
    gestures: u32,
    /// When the earliest tick that has been asked for will come.
    tick_due: Option<Instant>,
}

impl Drop for Shell {
    fn drop(&mut self) {
        self.slot.set(self.driver.take());
    }
}

impl Shell {
    fn new(slot: Slot) -> Self {
        // The bar's window opens first, so that the application's has the focus.
        let sides = [Side::new(Owner::Bar), Side::new(Owner::Application)];
        Self {
            driver: slot.take(),
            slot,
            sides,
            renderer: ruler::renderer(),
            started: Instant::now(),
            gestures: 0,
            tick_due: None,
        }
    }

    fn update(&mut self, event: Event) -> Task<Event> {
        let (Some(driver), [bar, app]) = (self.driver.as_deref_mut(), &mut self.sides) else {
            return Task::none();
        };
        if driver.next() == Next::Exit {
            return iced::exit();
        }
        let now = match &event {
            _ if driver.attention() == Attention::Rehearsal => {
                Duration::from_secs(self.gestures.into())
            }
            Event::Desk(_, Message::Rows(.., Some(arrived))) => {
                arrived.saturating_duration_since(self.started)
            }
            _ => self.started.elapsed(),
        };
        let mut task = Task::none();
        match event {
            Event::Desk(Owner::Bar, message) => {
                if matches!(
                    message,
                    Message::Press(_) | Message::Focus(_) | Message::Key(..)
                ) {
                    app.finish_gestures(driver);
                }
                task = bar.update(driver, message, now);
                driver.tick();
            }
            Event::Desk(Owner::Application, message) => {
                let has_ended = matches!(message, Message::GestureEnded);
                task = app.update(driver, message, now);
                if has_ended {
                    self.gestures += 1;
                    driver.gesture_ended();
                }
            }
            Event::Identified(id, system_id, scale) => app.identify(driver, id, system_id, scale),
            Event::Tick => {
                self.tick_due.take_if(|due| *due <= Instant::now());
                app.give_resizes(driver, Instant::now());
                if app.is_open() && driver.next() != Next::Exit {
                    driver.tick();
                }
            }
        }
        Task::batch([task, self.settle()])
    }

    /// Opens, closes and resizes windows to match the model, and asks for the next tick.
    fn settle(&mut self) -> Task<Event> {
        let Some(driver) = self.driver.as_deref() else {
            return Task::none();
        };
        let now = Instant::now();
        let wanted = match driver.next() {
            Next::Exit => return iced::exit(),
            Next::After(delay) => now.checked_add(delay),
            Next::Idle => None,
        };
        let mut tasks: Vec<_> = self
            .sides
            .iter_mut()
            .map(|side| side.settle(driver, &self.renderer))
            .collect();
        let app = &self.sides[1];
        let due = wanted
            .map(|due| {
                if app.is_open() {
                    due
                } else {
                    due.max(now + OPENING_POLL)
                }
            })
            .into_iter()
            .chain(app.resize_due())
            .min();
        if let Some(due) = due.filter(|due| self.tick_due.is_none_or(|asked| *due < asked)) {
            self.tick_due = Some(due);
            tasks.push(Task::perform(
                futures_timer::Delay::new(due.saturating_duration_since(now)),
                |()| Event::Tick,
            ));
        }
        Task::batch(tasks)
    }

    fn find(&self, id: window::Id) -> Option<(&Side, &dyn Recipient, dacapo_model::NodeId)> {
        self.sides.iter().find_map(|side| {
            let (recipient, surface) = (side.owner.of(self.driver.as_deref()?)?, side.surface(id)?);
            recipient
                .app()
                .tree()
                .get(surface)
                .map(|_| (side, recipient, surface))
        })
    }

    fn view(&self, id: window::Id) -> iced::Element<'_, Event> {
        let Some((side, recipient, surface)) = self.find(id) else {
            return iced::widget::space().into();
        };
        let owner = side.owner;
        Scene::new(&side.desk, recipient, surface)
            .root()
            .map(move |message| Event::Desk(owner, message))
    }

    fn title(&self, id: window::Id) -> String {
        let Some((_, recipient, surface)) = self.find(id) else {
            return String::new();
        };
        let node = &recipient.app().tree()[surface];
        let title = node
            .downcast()
            .map(dacapo_model::widgets::MessageBox::title)
            .or(node.widget().label());
        // The windowing system takes a C string.
        title.unwrap_or_default().replace('\0', " ")
    }

    fn theme(&self, _: window::Id) -> iced::Theme {
        style::theme(
            self.driver
                .as_deref()
                .map_or(Theme::Automatic, |driver| driver.app().tree().theme()),
        )
    }
}
