//! Single pointer and key events.

use dacapo_model::widgets::PointerButton;
use dacapo_model::{Key, Modifiers};
use iced::advanced::input_method;
use iced::{Event, Point, keyboard, mouse};

use crate::keyboard::{key_press, modifiers_to_iced};

/// One thing that a person does with the mouse or the keyboard.
#[derive(Clone, Debug, PartialEq)]
pub enum Stroke {
    /// The pointer goes to this place in the window, in whole logical pixels.
    MoveTo(f32, f32),
    /// A button goes down.
    Press(PointerButton),
    /// A button comes up.
    Release(PointerButton),
    /// The wheel turns by so many notches. Positive is away from the person.
    Wheel(f32),
    /// These modifier keys are held from now on, and no others.
    Hold(Modifiers),
    /// A key goes down and up. A character is typed as it is, a capital as a capital.
    Key(Key),
    /// Text that no key of a QWERTY keyboard gives arrives from an input method.
    Compose(String),
}

/// The mouse and the keyboard of windows that are never shown. They stay as they are from one
/// gesture to the next, as real ones would.
#[derive(Default)]
pub(crate) struct VirtualDevices {
    pub(super) pointer: Point,
    pub(super) modifiers: Modifiers,
}

impl VirtualDevices {
    /// Makes a stroke, and gives the event that a window would get.
    pub(super) fn make(&mut self, stroke: &Stroke) -> Event {
        match stroke {
            Stroke::MoveTo(x, y) => {
                let position = Point::new(*x, *y);
                self.pointer = position;
                Event::Mouse(mouse::Event::CursorMoved { position })
            }
            Stroke::Press(button) => Event::Mouse(mouse::Event::ButtonPressed(to_iced(*button))),
            Stroke::Release(button) => Event::Mouse(mouse::Event::ButtonReleased(to_iced(*button))),
            Stroke::Wheel(notches) => {
                let delta = mouse::ScrollDelta::Lines {
                    x: 0.0,
                    y: *notches,
                };
                Event::Mouse(mouse::Event::WheelScrolled { delta })
            }
            Stroke::Hold(modifiers) => {
                self.modifiers = *modifiers;
                let held = modifiers_to_iced(*modifiers);
                Event::Keyboard(keyboard::Event::ModifiersChanged(held))
            }
            Stroke::Key(key) => Event::Keyboard(key_press(*key, self.modifiers)),
            Stroke::Compose(text) => Event::InputMethod(input_method::Event::Commit(text.clone())),
        }
    }
}

fn to_iced(button: PointerButton) -> mouse::Button {
    match button {
        PointerButton::Middle => mouse::Button::Middle,
        PointerButton::Right => mouse::Button::Right,
        _ => mouse::Button::Left,
    }
}
