//! Single pointer and key events.

use dacapo_model::widgets::PointerButton;
use dacapo_model::{Key, Modifiers};
use iced::advanced::input_method;
use iced::{Event, Point, keyboard, mouse};

use super::Hand;
use crate::parts::keyboard::{held_keys, pressed};

/// One thing that a hand does.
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

impl Stroke {
    pub(super) fn event(&self, hand: &mut Hand) -> Event {
        let button = |button: &PointerButton| match button {
            PointerButton::Middle => mouse::Button::Middle,
            PointerButton::Right => mouse::Button::Right,
            _ => mouse::Button::Left,
        };
        match self {
            Self::MoveTo(x, y) => {
                hand.pointer = Point::new(*x, *y);
                Event::Mouse(mouse::Event::CursorMoved {
                    position: hand.pointer,
                })
            }
            Self::Press(pressed) => Event::Mouse(mouse::Event::ButtonPressed(button(pressed))),
            Self::Release(released) => Event::Mouse(mouse::Event::ButtonReleased(button(released))),
            Self::Wheel(notches) => Event::Mouse(mouse::Event::WheelScrolled {
                delta: mouse::ScrollDelta::Lines {
                    x: 0.0,
                    y: *notches,
                },
            }),
            Self::Hold(modifiers) => {
                hand.modifiers = *modifiers;
                Event::Keyboard(keyboard::Event::ModifiersChanged(held_keys(*modifiers)))
            }
            Self::Key(key) => Event::Keyboard(pressed(*key, hand.modifiers)),
            Self::Compose(text) => Event::InputMethod(input_method::Event::Commit(text.clone())),
        }
    }
}
