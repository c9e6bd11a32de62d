//! An application in a person's hands: making steps of their events.
//!
//! `mouse` and `keyboard` decide what each event is part of. `hit` names the widget under the
//! pointer, and a `gesture` is a step that is still being made. `bar` serves the capture bar.

mod bar;
mod dialogs;
mod focus;
mod gesture;
mod hit;
mod keyboard;
mod mouse;
mod password;
mod resizing;
mod shown_password;
#[cfg(test)]
mod tests;
mod trial;

use std::collections::HashSet;
use std::mem;
use std::time::{Duration, Instant};

use dacapo_format::iced::CLOSE;
use dacapo_protocol::{Failure, Outcome};
use dacapo_recorder::{Begun, Live};
use dacapo_target::{Input, Target};
use iced_program::core::keyboard::Modifiers;
use iced_program::core::window::{self, Id};
use iced_program::core::{Event, Point};

use self::bar::Bar;
use self::dialogs::DialogWatch;
use self::focus::FocusWatch;
use self::gesture::Gesture;
use self::mouse::Trail;
use self::password::Cursor;
use self::resizing::Resize;
pub(crate) use self::resizing::is_near;
use self::shown_password::ShownEdits;
use crate::app::{IcedApp, Node};
use crate::input::{note_sender, receipt_input};
use crate::outside;

/// Typing or scrolling ends after so long a pause, as the application's clock must go on.
const PAUSE: Duration = Duration::from_millis(1000);
/// How long a tick goes on delivering messages, before the person's input has its turn.
const MESSAGES_TURN: Duration = Duration::from_millis(50);

pub(crate) struct Session {
    live: Live<IcedApp>,
    open: Option<OpenStep>,
    /// Where the real pointer last was.
    pointer: Point,
    /// The window that it is in.
    hovered: Option<Id>,
    /// The window that it has left, and when, if the widgets have yet to be told.
    departure: Option<(Id, Instant)>,
    modifiers: Modifiers,
    /// The window in which the left button is down on a scroll bar.
    held_scroll_bar: Option<Id>,
    resize: Option<Resize>,
    bar: Bar,
    dialogs: DialogWatch,
    focus: FocusWatch,
    /// When the event came that is being handled.
    event_came: Instant,
    trail: Trail,
    /// That of the password that is being typed.
    password_cursor: Cursor,
    shown_edits: ShownEdits,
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
    activity: Activity,
}

/// What the application has set going, by some moment.
struct Activity {
    /// Those that are running.
    tasks: Vec<String>,
    calls_made: u64,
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
            shown_edits: ShownEdits::new(app),
            live,
            open: None,
            pointer: Point::ORIGIN,
            modifiers: Modifiers::empty(),
            hovered: None,
            departure: None,
            held_scroll_bar: None,
            resize: None,
            bar: Bar::default(),
            dialogs: DialogWatch::default(),
            focus: FocusWatch::default(),
            event_came: Instant::now(),
            trail: Trail::default(),
            password_cursor: Cursor::default(),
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
        // What the person did in the bar came first.
        self.listen_to_bar();
        if follows_resize(&event) {
            self.finish_resize();
        }
        if self.is_over() || self.app().window(window).is_none() {
            return;
        }
        match event {
            Event::Window(event) => self.window_event(window, event),
            _ if self.is_paused() => self.handle_paused(window, &event),
            Event::Mouse(event) => self.mouse(window, event),
            Event::Keyboard(event) => self.keyboard(window, event),
            Event::InputMethod(event) => self.input_method(window, event),
            Event::Touch(_) => self.warn("touch input is not recorded: use the mouse"),
        }
        if self.app().is_over() {
            self.end_step();
        }
    }

    fn window_event(&mut self, id: Id, event: window::Event) {
        match event {
            window::Event::CloseRequested if !self.is_paused() => {
                self.deliver(Node::Window(id), Input::new(CLOSE))
            }
            window::Event::Resized(size) => self.resized(id, size),
            window::Event::Focused => {
                self.focus.came(id);
                self.dialogs.focus_came(Instant::now());
            }
            window::Event::Unfocused if self.dialogs.focus_went(Instant::now()) => {
                self.warn(dialogs::WARNING)
            }
            window::Event::FileDropped(_) => {
                self.warn("a dropped file is not recorded: type its path into a field instead");
            }
            _ => {}
        }
    }

    /// Is told which real window has the keyboard's focus, and gives one that should ask for it.
    pub(crate) fn follow_focus(&mut self, focused: Option<Id>) -> Option<Id> {
        if let Some(window) = focused {
            self.focus.came(window);
            return None;
        }
        let oldest = self.app().windows.first()?.id;
        self.focus.is_missed(Instant::now(), oldest)
    }

    fn warn_of_lost_keys(&mut self) {
        if let Some(warning) = self.focus.take_warning() {
            self.warn(&warning);
        }
    }

    /// Moves the clock and delivers what has come, unless a step is being made.
    pub(crate) fn tick(&mut self) {
        self.listen_to_bar();
        self.finish_resize_if_still();
        if self.is_step_over() {
            self.end_step();
        }
        if self.open.is_none() {
            self.follow_departure();
            self.catch_up();
        }
        self.show_news();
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
            Gesture::Scrolling { .. } if self.held_scroll_bar.is_some() => false,
            Gesture::Typing { .. } | Gesture::Scrolling { .. } => {
                let app = self.app();
                let has_message = app.with_runtime(|it| !it.ready().is_empty()) == Some(true);
                has_paused || has_message || app.outside.has_requests()
            }
        }
    }

    fn catch_up(&mut self) {
        if self.is_paused() {
            return;
        }
        self.live.tick();
        let started = Instant::now();
        while !self.is_over() && started.elapsed() < MESSAGES_TURN {
            let ready = self.app().with_runtime(|runtime| runtime.ready());
            let Some(next) = ready.into_iter().flatten().next() else {
                break;
            };
            if self.dialogs.is_answer(Instant::now(), &next.receipt.source) {
                self.warn(dialogs::WARNING);
            }
            self.deliver_now(Node::Application, receipt_input(&next.receipt));
        }
        for variable in mem::take(&mut self.live.target_mut().passwords.unreadable) {
            self.warn(&format!(
                "a secure field holds a password that cannot be read from it, so the record or the \
                 baseline may have it in clear; set {variable} to it, and capture again"
            ));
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
            let activity = self.activity();
            self.deliver_now(node, input);
            self.watch_for_dialog(&activity);
        }
    }

    fn deliver_now(&mut self, node: Node, input: Input) {
        match self.live.deliver(node, input) {
            Ok(()) => self.shown_edits.follow(&mut self.live),
            Err(rejection) => self.warn(&rejection.to_string()),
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
            activity: self.activity(),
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
                app.note_typed_password(&start.name, &text)
            }
            Gesture::Typing { .. } | Gesture::Scrolling { .. } => {}
        }
        self.live.end_step();
        self.shown_edits.follow(&mut self.live);
        self.watch_for_dialog(&start.activity);
    }

    fn activity(&self) -> Activity {
        let tasks = self.app().with_runtime(|runtime| runtime.running_tasks());
        Activity {
            tasks: tasks.unwrap_or_default(),
            calls_made: outside::calls_made(),
        }
    }

    fn watch_for_dialog(&mut self, earlier: &Activity) {
        let mut activity = self.activity();
        activity.tasks.retain(|task| !earlier.tasks.contains(task));
        // A dialog that is opened within a recorded call is just as it should be.
        if activity.calls_made > earlier.calls_made {
            activity.tasks.clear();
        }
        let took = self.event_came.elapsed();
        self.dialogs.stepped(Instant::now(), took, activity.tasks);
    }

    fn warn(&mut self, warning: &str) {
        if self.warnings.insert(warning.to_owned()) {
            self.live.warn(warning.to_owned());
        }
    }

    /// Ends the capture, if there is one. `interruption` is what cut it short, if anything did.
    pub(crate) fn conclude(mut self, interruption: Option<Failure>) -> Outcome {
        self.warn_of_lost_keys();
        // The journal must end with the step that crashed.
        if let Some(open) = self.open.take() {
            self.live
                .journal_begun(open.start.begun, &open.gesture.input());
        }
        self.live.conclude(interruption)
    }
}

/// Whether the person has gone on to something that must be recorded after a resize.
fn follows_resize(event: &Event) -> bool {
    use iced_program::core::mouse::Event::{ButtonPressed, WheelScrolled};
    matches!(
        event,
        Event::Mouse(ButtonPressed(_) | WheelScrolled { .. })
            | Event::Keyboard(_)
            | Event::InputMethod(_)
            | Event::Window(window::Event::CloseRequested)
    )
}
