//! A person at an application that has no display, with a clipboard and a real keyboard's events.

use std::collections::HashMap;
use std::time::Duration;

use dacapo_model::widgets::Window;
use dacapo_model::{App, Application, Handle, Input, NodeId, Settings, Ui};
use iced::advanced::clipboard::{Clipboard, Kind};
use iced::keyboard::key::{Code, Named, Physical};
use iced::keyboard::{self, Key, Modifiers};
use iced::mouse::{self, Button, Cursor};
use iced::time::Instant;
use iced::{Event, Renderer, window};
use iced_runtime::user_interface::{Cache, UserInterface};

use crate::app_view::AppView;
use crate::hit_target::HitTarget;
use crate::message::Message;
use crate::primitives::locate::{Locate, Located};
use crate::recipient::{InputResult, Recipient};
use crate::window_sizer::software_renderer;

pub(super) const NONE: Modifiers = Modifiers::empty();
pub(super) const CTRL: Modifiers = Modifiers::COMMAND;
pub(super) const SHIFT: Modifiers = Modifiers::SHIFT;

/// What an application's handlers have noted.
pub(super) type Log = Vec<&'static str>;

#[derive(Default)]
pub(super) struct Selections {
    pub(super) standard: Option<String>,
    pub(super) primary: Option<String>,
}

impl Clipboard for Selections {
    fn read(&self, kind: Kind) -> Option<String> {
        match kind {
            Kind::Standard => self.standard.clone(),
            Kind::Primary => self.primary.clone(),
        }
    }

    fn write(&mut self, kind: Kind, contents: String) {
        match kind {
            Kind::Standard => self.standard = Some(contents),
            Kind::Primary => self.primary = Some(contents),
        }
    }
}

impl Recipient for App<Log> {
    fn app(&self) -> &dyn Application {
        self
    }

    fn input(&mut self, target: NodeId, input: Input) -> InputResult {
        match self.deliver(target, &input) {
            Ok(()) => InputResult::Delivered,
            Err(refusal) => InputResult::Refused(refusal.to_string()),
        }
    }
}

/// Works in the window that was shown last.
pub(super) struct Person {
    pub(super) app: App<Log>,
    pub(super) view: AppView,
    pub(super) clipboard: Selections,
    renderer: Renderer,
    caches: HashMap<NodeId, Cache>,
}

impl Person {
    pub(super) fn new(fill: impl FnOnce(&mut Ui<Log>, Handle<Window>)) -> Self {
        let app = App::new(Settings::none(), |ui| {
            let window = ui.add(ui.application(), "W", Window::new("W").with_size(400, 400));
            fill(ui, window);
            Log::new()
        });
        let mut view = AppView::default();
        view.sync(&app);
        Self {
            app,
            view,
            clipboard: Selections::default(),
            renderer: software_renderer(),
            caches: HashMap::new(),
        }
    }

    /// By its path below the main window.
    pub(super) fn node(&self, path: &str) -> NodeId {
        let path = format!("CATCommandSelector/CATApplication/W/{path}");
        self.app.tree().find(&path.into()).unwrap()
    }

    pub(super) fn property(&self, path: &str, name: &str) -> String {
        self.app.property(self.node(path), name).unwrap()
    }

    pub(super) fn focus(&self) -> HitTarget {
        self.view.state.focus_in(self.surface()).unwrap()
    }

    pub(super) fn surface(&self) -> NodeId {
        self.app.tree().surfaces().next_back().unwrap()
    }

    /// Changes the application as a timer would, and draws the main window again.
    pub(super) fn meanwhile(&mut self, change: impl FnOnce(&mut Ui<Log>)) {
        self.app.update(|_, ui| change(ui));
        self.view.sync(&self.app);
        let main = self.app.tree().surfaces().next().unwrap();
        let frame = Event::Window(window::Event::RedrawRequested(Instant::now()));
        self.update_in(main, frame);
    }

    pub(super) fn locate(&mut self, target: impl Into<HitTarget>) -> Located {
        let mut locate = Locate::target(target.into());
        self.with_interface(self.surface(), |interface, renderer, _| {
            interface.operate(renderer, &mut locate);
        });
        locate.found.unwrap()
    }

    pub(super) fn write(&mut self, text: &str) {
        for character in text.chars() {
            self.stroke(NONE, Code::KeyA, character, character);
        }
    }

    /// Ctrl and a letter of a Latin layout.
    pub(super) fn ctrl(&mut self, letter: char) {
        self.stroke(CTRL, Code::KeyA, letter, letter);
    }

    /// The key at a place, which gives `base` alone and `typed` with the modifiers and locks.
    pub(super) fn stroke(&mut self, held: Modifiers, place: Code, base: char, typed: char) {
        let key = |character: char| Key::Character(character.to_string().into());
        self.tap(held, place, key(base), key(typed));
    }

    pub(super) fn key(&mut self, held: Modifiers, key: Named) {
        self.tap(held, Code::Fn, Key::Named(key), Key::Named(key));
    }

    pub(super) fn enter_down(&mut self, is_repeat: bool) {
        let key = Key::Named(Named::Enter);
        self.send(press(NONE, Code::Enter, key.clone(), key, is_repeat));
    }

    pub(super) fn enter_up(&mut self) {
        self.send(release(Code::Enter));
    }

    /// In the middle of a target, which in a field is past the end of a short text.
    pub(super) fn click(&mut self, button: Button, target: impl Into<HitTarget>) {
        let position = self.locate(target).bounds.center();
        self.send(Event::Mouse(mouse::Event::CursorMoved { position }));
        self.send(Event::Mouse(mouse::Event::ButtonPressed(button)));
        self.send(Event::Mouse(mouse::Event::ButtonReleased(button)));
    }

    fn tap(&mut self, held: Modifiers, place: Code, key: Key, modified_key: Key) {
        self.send(Event::Keyboard(keyboard::Event::ModifiersChanged(held)));
        self.send(press(held, place, key, modified_key, false));
        self.send(release(place));
        self.send(Event::Keyboard(keyboard::Event::ModifiersChanged(NONE)));
    }

    /// As in a real window, frames follow until one publishes nothing.
    pub(super) fn send(&mut self, event: Event) {
        let frame = || Event::Window(window::Event::RedrawRequested(Instant::now()));
        self.update_in(self.surface(), event);
        while self.update_in(self.surface(), frame()) {}
    }

    fn update_in(&mut self, surface: NodeId, event: Event) -> bool {
        let mut messages = Vec::new();
        self.with_interface(surface, |interface, renderer, clipboard| {
            let cursor = Cursor::Unavailable;
            let _ = interface.update(&[event], cursor, renderer, clipboard, &mut messages);
        });
        let has_published = !messages.is_empty();
        for message in messages {
            self.view.update(&mut self.app, message, Duration::ZERO);
        }
        has_published
    }

    fn with_interface(
        &mut self,
        surface: NodeId,
        work: impl FnOnce(
            &mut UserInterface<'_, Message, iced::Theme, Renderer>,
            &mut Renderer,
            &mut Selections,
        ),
    ) {
        let size = self.view.window_size(&self.renderer, &self.app, surface);
        let cache = self.caches.remove(&surface).unwrap_or_default();
        let root = self.view.root(&self.app, surface);
        let mut interface = UserInterface::build(root, size, cache, &mut self.renderer);
        work(&mut interface, &mut self.renderer, &mut self.clipboard);
        self.caches.insert(surface, interface.into_cache());
    }
}

/// Like X11, it gives a character's text whatever is held.
fn press(held: Modifiers, place: Code, key: Key, modified_key: Key, repeat: bool) -> Event {
    let text = match &modified_key {
        Key::Character(text) => Some(text.clone()),
        _ => None,
    };
    Event::Keyboard(keyboard::Event::KeyPressed {
        key,
        modified_key,
        physical_key: Physical::Code(place),
        location: keyboard::Location::Standard,
        modifiers: held,
        text,
        repeat,
    })
}

fn release(place: Code) -> Event {
    Event::Keyboard(keyboard::Event::KeyReleased {
        key: Key::Unidentified,
        modified_key: Key::Unidentified,
        physical_key: Physical::Code(place),
        location: keyboard::Location::Standard,
        modifiers: NONE,
    })
}
