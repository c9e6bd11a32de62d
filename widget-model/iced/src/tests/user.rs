//! The events that a real window would give a capture, on a wall clock that only the test moves.

use std::thread;

use dacapo_target::{APPLICATION, NodePath, ROOT, Target};
use iced::keyboard::{self, Modifiers};
use iced::mouse::{self, Button, ScrollDelta};
use iced::{Event, Point, Rectangle, Vector, window};

use super::sample::state;
use crate::app::{IcedApp, Node};
use crate::capture::Session;
use crate::input::{Chord, moved};
use crate::runtime::TICK;
use crate::system::clock;

/// The milliseconds between two actions, which are then no double click.
const PAUSE: u64 = 400;

/// `path` is below the window, as in `Pay rent/Edit`.
#[track_caller]
pub(super) fn find(app: &IcedApp, path: &str) -> Node {
    let names = [ROOT, APPLICATION, "Main"].into_iter();
    let names = names.chain(path.split_terminator('/'));
    app.find(&NodePath::from_names(names)).unwrap_or_else(|_| {
        let all: Vec<_> = app.nodes().map(|it| app.describe(it).name).collect();
        panic!("there is no {path} among {all:?}")
    })
}

pub(super) struct User {
    pub(super) session: Session,
    now: u64,
}

impl User {
    /// The thread's clock must be stopped at 0.
    pub(super) fn new(session: Session) -> Self {
        Self { session, now: 0 }
    }

    /// Where a widget is on screen, or would be if the window were endless.
    #[track_caller]
    pub(super) fn bounds(&self, path: &str) -> Rectangle {
        let app = self.session.app();
        let (window, part) = app.locate(find(app, path)).unwrap();
        let scrolls = app.with_interface(window.id, |it| window.scene.scrolls(it));
        let (id, bounds) = window.scene.place(part);
        bounds + window.scene.shift_of(id, &scrolls.unwrap())
    }

    /// So many pixels from a widget's upper left corner.
    #[track_caller]
    pub(super) fn point(&self, path: &str, x: f32, y: f32) -> Point {
        self.bounds(path).position() + Vector::new(x, y)
    }

    /// So many pixels from its left edge, at half its height.
    #[track_caller]
    pub(super) fn along(&self, path: &str, x: f32) -> Point {
        self.point(path, x, self.bounds(path).height / 2.0)
    }

    pub(super) fn send(&mut self, event: Event) -> &mut Self {
        if let Some(window) = self.session.app().windows.first() {
            self.session.handle(window.id, event);
        }
        self.wait(TICK)
    }

    pub(super) fn wait(&mut self, milliseconds: u64) -> &mut Self {
        for _ in 0..milliseconds / TICK {
            self.now += TICK;
            clock::set(self.now);
            self.session.tick();
        }
        self
    }

    /// Waits for a thread, until the program's state has these words.
    pub(super) fn wait_for(&mut self, words: &str) -> &mut Self {
        while !state().contains(words) {
            assert!(!self.session.is_over(), "it has ended with {}", state());
            thread::yield_now();
            clock::set(self.now);
            self.session.tick();
        }
        self
    }

    pub(super) fn move_to(&mut self, point: Point) -> &mut Self {
        self.send(moved(point))
    }

    #[track_caller]
    pub(super) fn hover(&mut self, path: &str) -> &mut Self {
        self.move_to(self.bounds(path).center())
    }

    /// Presses and releases a button where the pointer is, with no pause after it.
    pub(super) fn tap(&mut self, button: Button) -> &mut Self {
        self.send(Event::Mouse(mouse::Event::ButtonPressed(button)))
            .send(Event::Mouse(mouse::Event::ButtonReleased(button)))
    }

    pub(super) fn click_at(&mut self, point: Point) -> &mut Self {
        self.move_to(point).tap(Button::Left).wait(PAUSE)
    }

    #[track_caller]
    pub(super) fn click(&mut self, path: &str) -> &mut Self {
        self.click_at(self.bounds(path).center())
    }

    pub(super) fn drag(&mut self, from: Point, to: Point) -> &mut Self {
        self.move_to(from);
        self.send(Event::Mouse(mouse::Event::ButtonPressed(Button::Left)));
        for part in [0.25, 0.5, 0.75, 1.0] {
            self.move_to(from + (to - from) * part);
        }
        self.send(Event::Mouse(mouse::Event::ButtonReleased(Button::Left)));
        self.wait(PAUSE)
    }

    /// By so many pixels to the right and down.
    pub(super) fn scroll(&mut self, x: f32, y: f32) -> &mut Self {
        let delta = ScrollDelta::Pixels { x: -x, y: -y };
        self.send(Event::Mouse(mouse::Event::WheelScrolled { delta }))
    }

    pub(super) fn write(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            self.chord(&Chord::typing(character));
        }
        self
    }

    /// Presses keys such as `Ctrl+a Delete`.
    pub(super) fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split(' ') {
            self.chord(&Chord::parse(key).unwrap());
        }
        self
    }

    pub(super) fn hold(&mut self, modifiers: Modifiers) -> &mut Self {
        let event = keyboard::Event::ModifiersChanged(modifiers);
        self.send(Event::Keyboard(event))
    }

    fn chord(&mut self, chord: &Chord) {
        self.hold(chord.modifiers);
        for event in chord.events() {
            self.send(Event::Keyboard(event));
        }
        self.hold(Modifiers::empty());
    }

    pub(super) fn close(&mut self) {
        self.send(Event::Window(window::Event::CloseRequested));
    }
}
