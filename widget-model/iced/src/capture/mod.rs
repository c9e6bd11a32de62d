//! An application in a person's hands: making steps of their events.
//!
//! `mouse` and `keyboard` decide what each event is part of. `hit` names the widget under the
//! pointer, and a `gesture` is a step that is still being made.

mod dialogs;
mod gesture;
mod hit;
mod keyboard;
mod mouse;

use std::collections::HashSet;
use std::mem;
use std::time::{Duration, Instant};

use dacapo_format::iced::{CLOSE, RESIZE};
use dacapo_protocol::{Failure, Outcome};
use dacapo_recorder::{Begun, Live};
use dacapo_target::{Input, Target};
use iced_program::core::keyboard::Modifiers;
use iced_program::core::window::{self, Id};
use iced_program::core::{Event, Point, Size};

use self::dialogs::DialogWatch;
use self::gesture::Gesture;
use crate::app::{IcedApp, Node};
use crate::input::{note_sender, receipt_input};

/// Typing or scrolling ends after so long a pause, as the application's clock must go on.
const PAUSE: Duration = Duration::from_millis(1000);
/// How long a tick goes on delivering messages, before the person's input has its turn.
const MESSAGES_TURN: Duration = Duration::from_millis(50);

pub(crate) struct Session {
    live: Live<IcedApp>,
    open: Option<OpenStep>,
    /// Where the real pointer last was.
    pointer: Point,
    modifiers: Modifiers,
    /// Whether the left button is down on a scroll bar.
    holds_scroll_bar: bool,
    dialogs: DialogWatch,
    /// When the event came that is being handled.
    event_came: Instant,
    /// Each is given once.
    warnings: HashSet<String>,
}

/// A step that is being made.
struct OpenStep {
    start: Start,
    gesture: Gesture,
}

/// How things stood when a step began.
struct Start {
    begun: Begun,
    node: Node,
    name: String,
    /// Those that were running.
    tasks: Vec<String>,
}

impl Start {
    fn of(self, gesture: Gesture) -> OpenStep {
        OpenStep {
            start: self,
            gesture,
        }
    }
}

impl Session {
    pub(crate) fn new(live: Live<IcedApp>) -> Self {
        let app = live.target();
        app.with_runtime(|runtime| runtime.recorded_variants = None);
        Self {
            live,
            open: None,
            pointer: Point::ORIGIN,
            modifiers: Modifiers::empty(),
            holds_scroll_bar: false,
            dialogs: DialogWatch::default(),
            event_came: Instant::now(),
            warnings: HashSet::new(),
        }
    }

    pub(crate) fn app(&self) -> &IcedApp {
        self.live.target()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.live.is_over()
    }

    /// Takes an event of a real window, whose positions are in the application's own pixels.
    pub(crate) fn handle(&mut self, window: Id, event: Event) {
        if self.is_over() || self.app().window(window).is_none() {
            return;
        }
        match event {
            Event::Mouse(event) => self.mouse(window, event),
            Event::Keyboard(event) => self.keyboard(window, event),
            Event::InputMethod(event) => self.input_method(window, event),
            Event::Window(event) => self.window_event(window, event),
            Event::Touch(_) => self.warn("touch input is not recorded: use the mouse"),
        }
        if self.app().is_over() {
            self.end_step();
        }
    }

    fn window_event(&mut self, id: Id, event: window::Event) {
        match event {
            window::Event::CloseRequested => self.deliver(Node::Window(id), Input::new(CLOSE)),
            window::Event::Resized(size) => self.resized(id, size),
            window::Event::Focused => self.dialogs.focus_came(),
            window::Event::Unfocused if self.dialogs.focus_went() => self.warn(dialogs::WARNING),
            window::Event::FileDropped(_) => {
                self.warn("a dropped file is not recorded: type its path into a field instead");
            }
            _ => {}
        }
    }

    fn resized(&mut self, id: Id, size: Size) {
        let known = self.app().with_runtime(|runtime| {
            let window = runtime.window(id)?;
            Some((window.size, size * window.scale))
        });
        let Some((old, new)) = known.flatten() else {
            return;
        };
        let has_changed =
            (old.width - new.width).abs() >= 1.0 || (old.height - new.height).abs() >= 1.0;
        if has_changed && new.width >= 1.0 && new.height >= 1.0 {
            let input = Input::new(RESIZE).with(new.width.round() as i64);
            self.deliver(Node::Window(id), input.with(new.height.round() as i64));
        }
    }

    /// Moves the clock and delivers what has come, unless a step is being made.
    pub(crate) fn tick(&mut self) {
        if self.is_step_over() {
            self.end_step();
        }
        if self.open.is_none() {
            self.catch_up();
        }
    }

    fn is_step_over(&self) -> bool {
        let Some(open) = &self.open else {
            return false;
        };
        let has_paused = self.event_came.elapsed() > PAUSE;
        match open.gesture {
            // A password must be one step, to be one variable.
            Gesture::Press(_)
            | Gesture::Typing {
                is_secret: true, ..
            } => false,
            Gesture::Scrolling { .. } if self.holds_scroll_bar => false,
            Gesture::Typing { .. } | Gesture::Scrolling { .. } => {
                let app = self.app();
                let has_message = app.with_runtime(|it| !it.ready().is_empty()) == Some(true);
                has_paused || has_message || app.outside.has_requests()
            }
        }
    }

    fn catch_up(&mut self) {
        self.live.tick();
        let started = Instant::now();
        while !self.is_over() && started.elapsed() < MESSAGES_TURN {
            let ready = self.app().with_runtime(|runtime| runtime.ready());
            let Some(next) = ready.into_iter().flatten().next() else {
                break;
            };
            if self.dialogs.is_answer(&next.receipt.source) {
                self.warn(dialogs::WARNING);
            }
            self.deliver_now(Node::Application, receipt_input(&next.receipt));
        }
        let unsupported = self.app().with_runtime(|it| mem::take(&mut it.unsupported));
        for function in unsupported.into_iter().flatten() {
            self.warn(&format!(
                "iced's `{function}` does nothing in a capture or a replay; for a native dialog, \
                 use `dacapo_iced::outside::call`"
            ));
        }
    }

    /// Ends the step that is being made, and brings the application to the present.
    fn get_ready(&mut self) {
        self.end_step();
        self.catch_up();
        self.event_came = Instant::now();
    }

    /// Makes a step that is one event.
    fn deliver(&mut self, node: Node, input: Input) {
        self.get_ready();
        if !self.is_over() && self.app().contains(node) {
            let tasks = self.running_tasks();
            self.deliver_now(node, input);
            self.watch_for_dialog(&tasks);
        }
    }

    fn deliver_now(&mut self, node: Node, input: Input) {
        if let Err(rejection) = self.live.deliver(node, input) {
            self.warn(&rejection.to_string());
        }
    }

    /// Starts a step on a node as it now is.
    fn begin(&mut self, node: Node) -> Start {
        let window = self.app().locate(node).map(|(window, _)| window.id);
        if let Some(window) = window {
            note_sender(self.live.target_mut(), window);
        }
        Start {
            begun: self.live.begin(node),
            node,
            name: self.app().describe(node).name.to_owned(),
            tasks: self.running_tasks(),
        }
    }

    fn end_step(&mut self) {
        let Some(OpenStep { start, gesture }) = self.open.take() else {
            return;
        };
        // First, as most buttons act when they are released.
        self.live.journal_begun(start.begun, &gesture.input());
        let app = self.live.target_mut();
        match gesture {
            Gesture::Press(press) => press.pointer.release(app, press.button, press.modifiers),
            Gesture::Typing { text, is_secret } if is_secret => {
                _ = app.secrets.store(&start.name, &text)
            }
            Gesture::Typing { .. } | Gesture::Scrolling { .. } => {}
        }
        // A dialog that is opened within a recorded call is just as it should be.
        let has_called = self.app().outside.has_requests();
        self.live.end_step();
        if !has_called {
            self.watch_for_dialog(&start.tasks);
        }
    }

    fn running_tasks(&self) -> Vec<String> {
        let tasks = self.app().with_runtime(|runtime| runtime.running_tasks());
        tasks.unwrap_or_default()
    }

    fn watch_for_dialog(&mut self, earlier_tasks: &[String]) {
        let mut tasks = self.running_tasks();
        tasks.retain(|task| !earlier_tasks.contains(task));
        self.dialogs.stepped(self.event_came.elapsed(), tasks);
    }

    fn warn(&mut self, warning: &str) {
        if self.warnings.insert(warning.to_owned()) {
            self.live.warn(warning.to_owned());
        }
    }

    /// Ends the capture, if there is one. `interruption` is what cut it short, if anything did.
    pub(crate) fn conclude(mut self, interruption: Option<Failure>) -> Outcome {
        // The journal must end with the step that crashed.
        if let Some(open) = self.open.take() {
            self.live
                .journal_begun(open.start.begun, &open.gesture.input());
        }
        self.live.conclude(interruption)
    }
}
