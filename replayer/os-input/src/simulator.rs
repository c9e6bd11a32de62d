//! The real pointer and keyboard, and which of their keys and buttons are down.

use dacapo_protocol::os_input::Order;
use rdev::{Button, EventType, Key, simulate};
use x11rb::errors::ConnectError;
use x11rb::rust_connection::RustConnection;

use crate::error::InputError;
use crate::{keys, window};

/// In the order of [`Order::Hold`].
const MODIFIERS: [Key; 3] = [Key::ShiftLeft, Key::ControlLeft, Key::Alt];

/// Something that can be held down.
#[derive(Clone, Copy, PartialEq)]
enum Pressable {
    Key(Key),
    Button(Button),
}

impl Pressable {
    fn press_event(self) -> EventType {
        match self {
            Self::Key(key) => EventType::KeyPress(key),
            Self::Button(button) => EventType::ButtonPress(button),
        }
    }

    fn release_event(self) -> EventType {
        match self {
            Self::Key(key) => EventType::KeyRelease(key),
            Self::Button(button) => EventType::ButtonRelease(button),
        }
    }
}

pub(crate) struct InputSimulator {
    server: RustConnection,
    /// The corner of the focused window, on the screen.
    window_corner: (i16, i16),
    has_moved_in_window: bool,
    /// What is down, in the order in which it was pressed.
    held: Vec<Pressable>,
}

impl InputSimulator {
    pub(crate) fn connect() -> Result<Self, ConnectError> {
        let (server, _screen) = x11rb::connect(None)?;
        Ok(Self {
            server,
            window_corner: (0, 0),
            has_moved_in_window: false,
            held: Vec::new(),
        })
    }

    pub(crate) fn execute(&mut self, order: Order) -> Result<(), InputError> {
        match order {
            Order::Window(window) => self.focus(window),
            Order::MoveTo(x, y) => self.move_pointer(x, y),
            Order::Button(number, is_down) => self.set(Pressable::Button(button(number)?), is_down),
            Order::Wheel(notches) => turn_wheel(notches),
            Order::Hold(are_down) => {
                for (key, is_down) in MODIFIERS.into_iter().zip(are_down) {
                    self.set(Pressable::Key(key), is_down)?;
                }
                Ok(())
            }
            Order::Type(character) => self.type_character(character),
            Order::Key(name) => {
                let key = keys::named(&name).ok_or(InputError::UnknownKey(name))?;
                self.tap(key)
            }
        }
    }

    pub(crate) fn release_all(&mut self) {
        while let Some(last) = self.held.pop() {
            // If the display has gone, nothing is down.
            let _ = simulate(&last.release_event());
        }
    }

    fn focus(&mut self, window: u32) -> Result<(), InputError> {
        self.window_corner = window::focus(&self.server, window)?;
        self.has_moved_in_window = false;
        Ok(())
    }

    fn move_pointer(&mut self, x: i16, y: i16) -> Result<(), InputError> {
        let (left, top) = self.window_corner;
        let x = f64::from(left.saturating_add(x));
        let y = f64::from(top.saturating_add(y));
        // winit drops a move to where it last saw the pointer, even if that has left the window
        // since. So the first move in a window goes by way of the next pixel.
        if !self.has_moved_in_window {
            self.has_moved_in_window = true;
            simulate(&EventType::MouseMove { x: x + 1.0, y })?;
        }
        simulate(&EventType::MouseMove { x, y })?;
        Ok(())
    }

    fn type_character(&mut self, character: char) -> Result<(), InputError> {
        let stroke = keys::for_character(character).ok_or(InputError::UnknownCharacter)?;
        let shift = Pressable::Key(Key::ShiftLeft);
        // A Shift that the replay is holding stays down.
        if !stroke.needs_shift || self.held.contains(&shift) {
            return self.tap(stroke.key);
        }
        self.press(shift)?;
        self.tap(stroke.key)?;
        self.release(shift)
    }

    fn tap(&mut self, key: Key) -> Result<(), InputError> {
        self.press(Pressable::Key(key))?;
        self.release(Pressable::Key(key))
    }

    fn set(&mut self, pressable: Pressable, is_down: bool) -> Result<(), InputError> {
        if is_down {
            self.press(pressable)
        } else {
            self.release(pressable)
        }
    }

    fn press(&mut self, pressable: Pressable) -> Result<(), InputError> {
        if !self.held.contains(&pressable) {
            // It is noted first, so that it is released even if the press seems to fail.
            self.held.push(pressable);
            simulate(&pressable.press_event())?;
        }
        Ok(())
    }

    fn release(&mut self, pressable: Pressable) -> Result<(), InputError> {
        if self.held.contains(&pressable) {
            self.held.retain(|held| *held != pressable);
            simulate(&pressable.release_event())?;
        }
        Ok(())
    }
}

fn button(number: u8) -> Result<Button, InputError> {
    match number {
        1 => Ok(Button::Left),
        2 => Ok(Button::Middle),
        3 => Ok(Button::Right),
        _ => Err(InputError::UnknownButton),
    }
}

fn turn_wheel(notches: i32) -> Result<(), InputError> {
    // Under X, an event is one notch, whatever its size.
    let notch = EventType::Wheel {
        delta_x: 0,
        delta_y: notches.signum().into(),
    };
    for _ in 0..notches.unsigned_abs() {
        simulate(&notch)?;
    }
    Ok(())
}
