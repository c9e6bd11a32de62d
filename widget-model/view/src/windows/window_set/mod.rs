//! The windows of one application: the one under test, or the capture bar.
//!
//! This file follows what happens to them. `settling` makes them match the model.

mod settling;

use std::time::{Duration, Instant};

use dacapo_model::widgets::window::WindowInput;
use dacapo_model::{NodeId, Role, Tree};
use iced::advanced::Clipboard;
use iced::{Point, Renderer, Task, window};

use super::event::{Event, Owner, SystemAnswer, SystemInfo};
use super::key_relay::KeyRelay;
use super::os_window::{OsWindow, RESIZE_PAUSE};
use super::platform::Platform;
use super::retained::Retained;
use crate::accessibility::bridge::Bridge;
use crate::app_view::AppView;
use crate::driver::Driver;
use crate::message::{Element, Message};
use crate::recipient::{InputResult, Recipient};

/// A blocked window may have the focus for a moment, between one dialog and the next.
const RAISE_PAUSE: Duration = Duration::from_millis(150);

pub(super) struct WindowSet {
    pub(super) owner: Owner,
    pub(super) view: AppView,
    bridge: Bridge,
    platform: Platform,
    windows: Vec<OsWindow>,
    replaced: Vec<ReplacedWindow>,
    /// The surfaces that the system's dialog has stood in for.
    system_dialogs: Vec<SystemDialog>,
    /// A blocked surface that has come to the front, and when to raise what blocks it.
    raise_due: Option<(NodeId, Instant)>,
}

/// It stays open until its successor has the keyboard, so that no key falls between the two.
struct ReplacedWindow {
    surface: NodeId,
    id: window::Id,
    closing_due: Instant,
}

struct SystemDialog {
    surface: NodeId,
    /// Once it has closed, a surface that is still there gets a window of ours.
    is_open: bool,
}

impl WindowSet {
    pub(super) fn new(owner: Owner) -> Self {
        Self {
            owner,
            view: AppView::for_real_windows(),
            bridge: Bridge::default(),
            platform: Platform::detect(),
            windows: Vec::new(),
            replaced: Vec::new(),
            system_dialogs: Vec::new(),
            raise_due: None,
        }
    }

    pub(super) fn surface_in(&self, id: window::Id) -> Option<NodeId> {
        let window = self.windows.iter().find(|window| window.id == id)?;
        Some(window.surface)
    }

    /// All that a surface's window shows.
    pub(super) fn root<'a>(&'a self, recipient: &'a dyn Recipient, surface: NodeId) -> Element<'a> {
        let content = self.bridge.root(&self.view, recipient, surface);
        let window = self.window_of(surface);
        let saved_state = window.map(|it| it.saved_state.clone()).unwrap_or_default();
        let system = window.and_then(|window| window.system);
        let locate_pointer = move || {
            let SystemInfo { id, scale } = system?;
            let pixel = self.platform.pointer_in(id)?;
            Some(Point::new(pixel.x / scale, pixel.y / scale))
        };
        Element::new(Retained::new(
            content,
            saved_state,
            Box::new(locate_pointer),
        ))
    }

    /// The messages of the next event that waits in a surface. With none, the rest wait for a frame.
    pub(super) fn work_off(
        &self,
        driver: &dyn Driver,
        surface: NodeId,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
    ) -> Option<Vec<Message>> {
        let recipient = self.owner.recipient(driver)?;
        recipient.app().tree().get(surface)?;
        let window = self.window_of(surface)?;
        let mut root = self.view.root_that_needs_no_clipboard(recipient, surface)?;
        let messages = window
            .saved_state
            .with_widgets(|widgets| root.work_off(widgets, window.size, renderer, clipboard))?;
        (!messages.is_empty()).then_some(messages)
    }

    /// What a window shows, if it has been replaced and is still open.
    pub(super) fn key_relay(&self, id: window::Id) -> Option<Element<'_>> {
        let replaced = self.replaced.iter().find(|window| window.id == id)?;
        let successor = self.window_of(replaced.surface)?;
        Some(Element::new(KeyRelay(successor.saved_state.clone())))
    }

    /// Lets screen readers find the windows, and listens to them.
    pub(super) fn expose(&mut self) -> Task<Event> {
        let owner = self.owner;
        let windows = self.windows.iter();
        let placed = windows.map(|window| (window.surface, window.placed()));
        let messages = self.bridge.follow(placed);
        messages.map(move |message| Event::Message(owner, message))
    }

    /// Whether every window is on screen, at the size that it will keep.
    pub(super) fn is_ready(&self) -> bool {
        self.windows.iter().all(OsWindow::is_ready)
    }

    /// When there is next something to do, with no event.
    pub(super) fn next_due(&self) -> Option<Instant> {
        let windows = self.windows.iter();
        let of_windows = windows.flat_map(|window| [window.resize_due, window.replacement_due]);
        let raise = self.raise_due.map(|(_, due)| due);
        let closings = self.replaced.iter().map(|window| window.closing_due);
        of_windows.chain([raise]).flatten().chain(closings).min()
    }

    pub(super) fn identify(&mut self, driver: &mut dyn Driver, id: window::Id, system: SystemInfo) {
        if let Some(window) = self.windows.iter_mut().find(|window| window.id == id) {
            window.system = Some(system);
            report(self.owner, driver, window);
        }
    }

    pub(super) fn finish_gestures(&mut self, driver: &mut dyn Driver) {
        self.give_all_resizes(driver);
        self.view.finish_gestures(driver);
    }

    pub(super) fn update(&mut self, driver: &mut dyn Driver, message: Message, now: Duration) {
        match &message {
            Message::Window(surface, event) => self.follow(driver, *surface, event),
            Message::Hover(_) | Message::Modifiers(_) => {}
            // The person has gone on to something else, which must be recorded after the resize.
            _ => {
                self.give_all_resizes(driver);
                self.put_off_replacements();
            }
        }
        let Some(recipient) = self.owner.recipient_mut(driver) else {
            return;
        };
        // Under weston a click on the frame gives no focus, so the close button is its only sign.
        if let Message::Blocked(surface)
        | Message::Window(surface, window::Event::Focused | window::Event::CloseRequested) =
            message
        {
            self.came_to_front(recipient.app().tree(), surface);
        }
        self.view.update(recipient, message, now);
    }

    /// Passes on what the system's dialog said for a surface.
    pub(super) fn answered(
        &mut self,
        driver: &mut dyn Driver,
        surface: NodeId,
        answer: SystemAnswer,
    ) {
        let mut dialogs = self.system_dialogs.iter_mut();
        let Some(dialog) = dialogs.find(|dialog| dialog.surface == surface) else {
            return;
        };
        dialog.is_open = false;
        let path = match answer {
            SystemAnswer::Chosen(path) => Some(path),
            SystemAnswer::Cancelled => None,
            SystemAnswer::Unavailable => {
                // It may have been shown before it failed.
                self.view.state.held_key.get_mut().doubt_release();
                return;
            }
        };
        self.update(driver, Message::SystemAnswer(surface, path), Duration::ZERO);
    }

    /// Gives the resizes that are finished by now.
    pub(super) fn give_resizes_due(&mut self, driver: &mut dyn Driver) {
        let now = Instant::now();
        for window in &mut self.windows {
            if window.resize_due.take_if(|due| *due <= now).is_some() {
                give_resize(self.owner, driver, window);
            }
        }
    }

    fn give_all_resizes(&mut self, driver: &mut dyn Driver) {
        for window in &mut self.windows {
            window.resize_due = None;
            give_resize(self.owner, driver, window);
        }
    }

    fn window_of(&self, surface: NodeId) -> Option<&OsWindow> {
        self.windows.iter().find(|window| window.surface == surface)
    }

    fn window_of_mut(&mut self, surface: NodeId) -> Option<&mut OsWindow> {
        self.windows
            .iter_mut()
            .find(|window| window.surface == surface)
    }

    /// A key or a click could be lost between two windows, so a replacement waits for a pause.
    fn put_off_replacements(&mut self) {
        for window in &mut self.windows {
            if let Some(due) = &mut window.replacement_due {
                *due = Instant::now() + RESIZE_PAUSE;
            }
        }
    }

    fn came_to_front(&mut self, tree: &Tree, surface: NodeId) {
        if tree.get(surface).is_some() && tree.obstacle(surface).is_some() {
            self.raise_due = Some((surface, Instant::now() + RAISE_PAUSE));
        }
    }

    /// Takes note of what the windowing system says of a window.
    fn follow(&mut self, driver: &mut dyn Driver, surface: NodeId, event: &window::Event) {
        let owner = self.owner;
        let Some(window) = self.window_of_mut(surface) else {
            return;
        };
        match *event {
            window::Event::Opened { position, size } => window.opened(position, size),
            window::Event::Moved(position) => window.position = Some(position),
            window::Event::Resized(size) => window.resized(size),
            window::Event::Focused => window.has_keyboard = true,
            window::Event::Unfocused => {
                window.has_keyboard = false;
                self.raise_due.take_if(|(blocked, _)| *blocked == surface);
                return;
            }
            window::Event::CloseRequested => {
                self.give_all_resizes(driver);
                return;
            }
            _ => {}
        }
        report(owner, driver, window);
    }
}

/// Tells the model of a window's size, if it does not know.
fn give_resize(owner: Owner, driver: &mut dyn Driver, window: &mut OsWindow) {
    // What is done to the bar's windows is no input.
    if owner == Owner::CaptureBar {
        return;
    }
    let Some(size) = window.untold_size() else {
        return;
    };
    // The model knows nothing of a blocking box's size.
    let node = driver.app().tree().get(window.surface);
    if node.is_none_or(|node| node.role() == Role::Blocking) {
        return;
    }
    let width = size.width.round() as u32;
    let height = size.height.round() as u32;
    let resize = WindowInput::Resize(Some((width, height)));
    // A replay holds it back. It is given again if a person takes over.
    if driver.input(window.surface, resize.into()) != InputResult::Held {
        window.size_was_told();
    }
}

fn report(owner: Owner, driver: &mut dyn Driver, window: &OsWindow) {
    if owner == Owner::Application
        && let Some(placed) = window.placed()
    {
        driver.placed(window.surface, placed);
    }
}
