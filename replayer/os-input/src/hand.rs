//! The real pointer and keyboard.

use std::error::Error;
use std::thread;
use std::time::{Duration, Instant};

use dacapo_protocol::os_input::Order;
use rdev::{Button, EventType, Key, simulate};
use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt, InputFocus, MapState, StackMode};
use x11rb::rust_connection::RustConnection;

use crate::keys;

const MODIFIERS: [Key; 3] = [Key::ShiftLeft, Key::ControlLeft, Key::Alt];
const LONGEST_MAPPING: Duration = Duration::from_secs(10);

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

pub(crate) struct Hand {
    connection: RustConnection,
    /// The corner of the window, on the screen.
    corner: (i16, i16),
    is_new_window: bool,
    /// The release of each key and button that is down.
    releases: Vec<EventType>,
}

impl Hand {
    pub(crate) fn connect() -> Result<Self> {
        Ok(Self {
            connection: x11rb::connect(None)?.0,
            corner: (0, 0),
            is_new_window: true,
            releases: Vec::new(),
        })
    }

    pub(crate) fn obey(&mut self, order: &Order) -> Result {
        match *order {
            Order::Window(window) => self.focus(window),
            Order::MoveTo(x, y) => {
                let (x, y): (f64, f64) = (
                    self.corner.0.saturating_add(x).into(),
                    self.corner.1.saturating_add(y).into(),
                );
                // winit drops a move to where it last saw the pointer, even if that has left the window since.
                if std::mem::take(&mut self.is_new_window) {
                    simulate(&EventType::MouseMove { x: x + 1.0, y })?;
                }
                Ok(simulate(&EventType::MouseMove { x, y })?)
            }
            Order::Button(number, is_down) => {
                let button = *[Button::Left, Button::Middle, Button::Right]
                    .get(usize::from(number).wrapping_sub(1))
                    .ok_or("no such button")?;
                self.set(
                    EventType::ButtonPress(button),
                    EventType::ButtonRelease(button),
                    is_down,
                )
            }
            Order::Wheel(notches) => {
                let notch = EventType::Wheel {
                    delta_x: 0,
                    delta_y: notches.signum().into(),
                };
                Ok((0..notches.unsigned_abs()).try_for_each(|_| simulate(&notch))?)
            }
            Order::Hold(held) => MODIFIERS
                .into_iter()
                .zip(held)
                .try_for_each(|(key, is_down)| self.set_key(key, is_down)),
            Order::Type(character) => {
                let (key, needs_shift) =
                    keys::typing(character).ok_or("a character that no US keyboard has")?;
                let adds_shift = needs_shift
                    && !self
                        .releases
                        .contains(&EventType::KeyRelease(Key::ShiftLeft));
                self.strike(if adds_shift {
                    vec![Key::ShiftLeft, key]
                } else {
                    vec![key]
                })
            }
            Order::Key(ref name) => self.strike(vec![
                keys::named(name).ok_or_else(|| format!("no key is named {name}"))?,
            ]),
        }
    }

    pub(crate) fn let_go(&mut self) {
        for release in self.releases.drain(..).rev() {
            // If the display has gone, nothing is down.
            let _ = simulate(&release);
        }
    }

    fn focus(&mut self, window: u32) -> Result {
        let (connection, started) = (&self.connection, Instant::now());
        while connection.get_window_attributes(window)?.reply()?.map_state != MapState::VIEWABLE {
            if started.elapsed() > LONGEST_MAPPING {
                return Err("the window does not come on screen".into());
            }
            thread::sleep(Duration::from_millis(5));
        }
        connection
            .configure_window(
                window,
                &ConfigureWindowAux::new().stack_mode(StackMode::ABOVE),
            )?
            .check()?;
        connection
            .set_input_focus(InputFocus::PARENT, window, x11rb::CURRENT_TIME)?
            .check()?;
        let root = connection.get_geometry(window)?.reply()?.root;
        let corner = connection
            .translate_coordinates(window, root, 0, 0)?
            .reply()?;
        (self.corner, self.is_new_window) = ((corner.dst_x, corner.dst_y), true);
        Ok(())
    }

    fn strike(&mut self, chord: Vec<Key>) -> Result {
        chord.iter().try_for_each(|key| self.set_key(*key, true))?;
        chord
            .iter()
            .rev()
            .try_for_each(|key| self.set_key(*key, false))
    }

    fn set_key(&mut self, key: Key, is_down: bool) -> Result {
        self.set(
            EventType::KeyPress(key),
            EventType::KeyRelease(key),
            is_down,
        )
    }

    fn set(&mut self, press: EventType, release: EventType, is_down: bool) -> Result {
        if self.releases.contains(&release) != is_down {
            self.releases.retain(|other| *other != release);
            self.releases.extend(is_down.then_some(release));
            simulate(if is_down { &press } else { &release })?;
        }
        Ok(())
    }
}
