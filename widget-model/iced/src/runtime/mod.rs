//! What iced's event loop does for an application, with no display and on a logical clock.
//!
//! A capture runs on this too, and only shows its windows. So the application goes through the same
//! updates, in the same order and at the same times, as it will in each replay.
//!
//! It knows nothing of records, or of what the widgets are.

mod actions;
mod events;
mod interface;
mod lifecycle;
mod log;
mod options;
mod services;
mod sources;
mod time;
mod timers;
mod waiting;
pub(crate) mod watchdog;
mod window;

use std::collections::HashSet;
use std::mem;

use dacapo_outside::Outside;
use iced_program::core::Settings;
use iced_program::core::window::Id;

pub(crate) use self::interface::{Interface, InterfaceState};
pub(crate) use self::log::Log;
pub(crate) use self::options::{LONGEST_SIDE, Options};
use self::services::{Clipboard, load_font};
use self::sources::Sources;
pub(crate) use self::sources::{Ready, Receipt, Sender};
pub(crate) use self::time::TICK;
use self::timers::Timers;
pub(crate) use self::window::Window;
use crate::message::Message;
use crate::outside;
use crate::program::{Program, Renderer, View};
use crate::system::clock;

/// As in iced, a frame is drawn again so often at most, if drawing it changes the state.
const MOST_REDRAWS: usize = 3;
/// A step that leads to more rounds of updates than this is taken never to end.
const MOST_ROUNDS: usize = 10_000;

/// One for each window, in their order.
type Views<'a> = Vec<Box<dyn View + 'a>>;

self_cell::self_cell!(
    /// The program with the views that borrow its state. Keeping them saves a layout at each step.
    struct Viewed {
        owner: Box<dyn Program>,
        #[not_covariant]
        dependent: Views,
    }
);

pub(crate) struct Runtime {
    /// `None` only while it is being changed.
    viewed: Option<Viewed>,
    settings: Settings,
    options: Options,
    is_daemon: bool,
    windows: Vec<Window>,
    windows_opened: u32,
    /// Those that wait for `update`.
    messages: Vec<Message>,
    /// Whether the views must be made anew, though no message has come.
    is_outdated: bool,
    /// The last window has closed, and the application ends when it has handled that.
    is_closing: bool,
    sources: Sources,
    timers: Timers,
    clipboard: Clipboard,
    now: u64,
    pub(crate) has_ended: bool,
    pub(crate) is_endless: bool,
    pub(crate) log: Log,
    /// The variants that the record has steps for. `None` unless one is being replayed.
    pub(crate) recorded_variants: Option<HashSet<String>>,
    /// Whether the record is one of many that `mkodt` tries, and may lack the cause of a message.
    pub(crate) is_trial: bool,
    /// The functions of iced that the application has called, and that do nothing here.
    pub(crate) unsupported: Vec<&'static str>,
}

impl Runtime {
    /// The error is in words.
    pub(crate) fn new(
        program: Box<dyn Program>,
        options: Options,
        outside: Outside,
    ) -> Result<Self, String> {
        let mut settings = program.settings();
        settings.default_text_size = options.text_size.unwrap_or(settings.default_text_size);
        if program.renderer(&settings).is_none() {
            return Err(
                "the application has a renderer of its own, and dacapo needs iced's".into(),
            );
        }
        Ok(Self {
            is_daemon: program.window().is_none(),
            viewed: Some(Viewed::new(program, |_| Vec::new())),
            settings,
            options,
            windows: Vec::new(),
            windows_opened: 0,
            messages: Vec::new(),
            is_outdated: false,
            is_closing: false,
            sources: Sources::default(),
            timers: Timers::new().map_err(|error| format!("cannot start tokio: {error}"))?,
            clipboard: Clipboard(outside),
            now: 0,
            has_ended: false,
            is_endless: false,
            log: Log::default(),
            recorded_variants: None,
            is_trial: false,
            unsupported: Vec::new(),
        })
    }

    /// Makes the application's state, and opens its window.
    pub(crate) fn boot(&mut self) {
        outside::open(self.clipboard.0.clone());
        for font in mem::take(&mut self.settings.fonts) {
            load_font(font);
        }
        self.change_program(|program, sources| sources.spawn(program.boot(), "start"));
        if let Some(settings) = self.program().window() {
            self.open(Id::unique(), settings);
        }
    }

    fn program(&self) -> &dyn Program {
        &**self.viewed.as_ref().expect("it is put back").borrow_owner()
    }

    fn new_renderer(&self) -> Renderer {
        let renderer = self.program().renderer(&self.settings);
        renderer.expect("one was made at the start")
    }

    /// `None` if there is no such window.
    pub(crate) fn with_interface<R>(
        &mut self,
        id: Id,
        work: impl FnOnce(&mut Interface<'_>) -> R,
    ) -> Option<R> {
        let index = self.windows.iter().position(|window| window.id == id)?;
        let state = &mut self.windows[index].interface;
        let result = self.viewed.as_mut()?.with_dependent_mut(|_, views| {
            let view = &mut *views[index];
            work(&mut Interface { view, state })
        });
        Some(result)
    }

    /// The same on new widgets, which have no focus, pointer or scrolling, and which nobody hears.
    pub(crate) fn with_copy<R>(
        &mut self,
        id: Id,
        work: impl FnOnce(&mut Interface<'_>) -> R,
    ) -> Option<R> {
        let size = self.with_interface(id, |interface| {
            // An editor's text is the application's, so laying out the copy makes that a new one.
            interface.state.has_changed = true;
            interface.state.size
        })?;
        let mut interface = Interface {
            view: &mut *self.program().view(id, self.options.theme),
            state: &mut InterfaceState::new(self.new_renderer(), size),
        };
        interface.build();
        Some(work(&mut interface))
    }

    /// Whether [`settle`](Self::settle) would run the application's `update`, or its `view`.
    pub(crate) fn has_work(&self) -> bool {
        !self.messages.is_empty() || self.is_outdated
    }

    /// Runs the application until all that is left is held messages.
    pub(crate) fn settle(&mut self) {
        outside::hand_out(self.now);
        let mut redraws = 0;
        for _ in 0..MOST_ROUNDS {
            if self.has_ended {
                return;
            }
            if self.has_work() {
                self.update();
            } else if self.poll() || self.receive_unrecorded() {
                continue;
            } else if redraws < MOST_REDRAWS && self.has_stale_window() {
                redraws += 1;
                self.redraw();
            } else {
                self.sources.end_step();
                self.has_ended = self.is_closing;
                return;
            }
        }
        self.is_endless = true;
    }

    /// Says whether a task has asked for anything.
    fn poll(&mut self) -> bool {
        let actions = self.sources.poll(self.now);
        let has_acted = !actions.is_empty();
        for action in actions {
            self.perform(action);
        }
        has_acted
    }

    fn update(&mut self) {
        let messages = mem::take(&mut self.messages);
        let now = self.now;
        self.change_program(|program, sources| {
            for message in messages {
                clock::set(now);
                let cause = message.variant();
                sources.spawn(program.update(message), &cause);
            }
        });
    }

    fn rebuild(&mut self) {
        self.change_program(|_, _| {});
    }

    /// Drops the views, lets the state be changed, and makes them anew.
    fn change_program(&mut self, change: impl FnOnce(&mut dyn Program, &mut Sources)) {
        let mut program = self.viewed.take().expect("it is put back").into_owner();
        change(&mut *program, &mut self.sources);
        self.sources.subscribe(program.subscriptions());
        self.is_outdated = false;

        self.viewed = Some(Viewed::new(program, |program| {
            let mut views = Vec::new();
            for window in &mut self.windows {
                window.title = program.title(window.id);
                window.scale = program.scale_factor(window.id);
                window.interface.size = window.size * window.scale.recip();
                let mut view = program.view(window.id, self.options.theme);
                let state = &mut window.interface;
                Interface {
                    view: &mut *view,
                    state,
                }
                .build();
                views.push(view);
            }
            views
        }));
    }

    fn has_stale_window(&self) -> bool {
        self.windows.iter().any(|window| window.interface.is_stale)
    }
}
