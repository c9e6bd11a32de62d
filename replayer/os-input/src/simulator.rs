//! The real pointer and keyboard, and which of their keys and buttons are down.

use std::time::Duration;
use std::{mem, thread};

use dacapo_protocol::os_input::Order;
use rdev::{Button, EventType, Key, simulate};
use x11rb::errors::ConnectError;
use x11rb::rust_connection::RustConnection;

use crate::error::InputError;
use crate::locks::Locks;
use crate::window::TargetWindow;
use crate::{clicks, keys};

/// In the order of [`Order::Hold`].
const MODIFIERS: [Key; 3] = [Key::ShiftLeft, Key::ControlLeft, Key::Alt];
/// iced gives the wheel to the area that it scrolled last, until the pointer moves 100 ms later.
const PAUSE_AFTER_WHEEL: Duration = Duration::from_millis(150);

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
    window: Option<TargetWindow>,
    has_moved_in_window: bool,
    /// What is down, in the order in which it was pressed.
    held: Vec<Pressable>,
    /// A button has gone down, and the window manager may not have passed that on yet.
    is_press_pending: bool,
    /// The wheel has turned since the pointer last moved.
    has_scrolled: bool,
    /// As the person had them, to be put back at the end.
    earlier_locks: Option<Locks>,
}

impl InputSimulator {
    pub(crate) fn connect() -> Result<Self, ConnectError> {
        let (server, _screen) = x11rb::connect(None)?;
        Ok(Self {
            server,
            window: None,
            has_moved_in_window: false,
            held: Vec::new(),
            is_press_pending: false,
            has_scrolled: false,
            earlier_locks: None,
        })
    }

    pub(crate) fn execute(&mut self, order: Order) -> Result<(), InputError> {
        // After a release there is a gentler way to wait.
        if !matches!(order, Order::Button(_, false)) {
            self.wait_for_press()?;
        }
        match order {
            Order::Window(window) => self.focus(window),
            Order::MoveTo(x, y) => self.move_pointer(x, y),
            Order::Button(number, is_down) => self.set_button(button(number)?, is_down),
            Order::Wheel(notches) => {
                self.wait_until_pointing_at_window()?;
                turn_wheel(notches)?;
                self.has_scrolled = true;
                self.wait_for_release()
            }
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
        if let Some(locks) = self.earlier_locks.take() {
            let _ = locks.apply(&self.server);
        }
    }

    fn focus(&mut self, window: u32) -> Result<(), InputError> {
        // For each gesture, as a lock key may have been pressed since the last.
        let locks = Locks::release(&self.server)?;
        self.earlier_locks.get_or_insert(locks);
        self.window = Some(TargetWindow::bring_to_front(&self.server, window)?);
        self.has_moved_in_window = false;
        Ok(())
    }

    /// The window, if there is a window manager to wait for.
    fn managed_window(&self) -> Option<TargetWindow> {
        self.window.filter(|window| window.is_managed)
    }

    fn is_button_held(&self) -> bool {
        let mut held = self.held.iter();
        held.any(|held| matches!(held, Pressable::Button(_)))
    }

    fn set_button(&mut self, button: Button, is_down: bool) -> Result<(), InputError> {
        if !is_down {
            self.release(Pressable::Button(button))?;
            return self.wait_for_release();
        }
        self.wait_until_pointing_at_window()?;
        // While one is held, the pointer belongs to the window, and the manager sees no other.
        self.is_press_pending = !self.is_button_held();
        self.press(Pressable::Button(button))
    }

    fn wait_until_pointing_at_window(&self) -> Result<(), InputError> {
        match self.managed_window() {
            Some(window) if !self.is_button_held() => window.wait_until_pointed_at(&self.server),
            _ => Ok(()),
        }
    }

    fn wait_for_press(&mut self) -> Result<(), InputError> {
        if mem::take(&mut self.is_press_pending)
            && let Some(window) = self.managed_window()
        {
            clicks::wait_for_press(&self.server, window.root)?;
        }
        Ok(())
    }

    fn wait_for_release(&mut self) -> Result<(), InputError> {
        if !self.is_button_held()
            && let Some(window) = self.managed_window()
        {
            self.is_press_pending = false;
            clicks::wait_for_release(&self.server, window.root)?;
        }
        Ok(())
    }

    fn move_pointer(&mut self, x: i16, y: i16) -> Result<(), InputError> {
        if mem::take(&mut self.has_scrolled) {
            thread::sleep(PAUSE_AFTER_WHEEL);
        }
        let (left, top) = self.window.map_or((0, 0), |window| window.corner);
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
        if let Some(window) = self.managed_window() {
            window.keep_focus(&self.server)?;
        }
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
