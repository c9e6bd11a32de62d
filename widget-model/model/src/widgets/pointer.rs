//! The pointer over a drawing, and how a record holds it.
//!
//! The data are the position, the size of the widget, the button or the wheel's notches, and the
//! modifiers. With the size, the same point of the drawing is found in a window of any other.

use crate::{Input, Modifiers, Point, Refusal, Wording};

const X: usize = 0;
const Y: usize = 1;
const WIDTH: usize = 2;
const HEIGHT: usize = 3;
const BUTTON: usize = 4;
/// A turn of the wheel has its notches in place of a button.
pub(super) const NOTCHES: usize = BUTTON;
const MODIFIERS: usize = 5;

/// In the order of their numbers.
const BUTTONS: [Option<PointerButton>; 4] = [
    None,
    Some(PointerButton::Left),
    Some(PointerButton::Middle),
    Some(PointerButton::Right),
];

/// A button of the mouse. The number is the one in records, where 0 is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum PointerButton {
    Left = 1,
    Middle = 2,
    Right = 3,
}

/// The pointer, at the time of a notification.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// The point of the drawing under it.
    pub at: Point,
    /// The length of a logical pixel in the drawing's units, to give picking a tolerance.
    pub pixel: f64,
    /// The button that was pressed or released, or is held.
    pub button: Option<PointerButton>,
    /// The keys that are held.
    pub modifiers: Modifiers,
}

/// What the pointer does in a viewer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerEvent {
    /// A button goes down.
    Press(PointerButton),
    /// A button comes up.
    Release(PointerButton),
    /// It moves, with this button held.
    Motion(Option<PointerButton>),
    /// The wheel turns by so many notches.
    Wheel(f64),
    /// A drag starts here.
    Drag,
    /// A drag ends here.
    Drop,
}

impl PointerEvent {
    /// The button that is pressed or released, or is held.
    pub fn button(self) -> Option<PointerButton> {
        match self {
            Self::Press(button) | Self::Release(button) => Some(button),
            Self::Motion(button) => button,
            Self::Wheel(_) => None,
            Self::Drag | Self::Drop => Some(PointerButton::Left),
        }
    }
}

/// Where the pointer is in a viewer, and how large the viewer is, in logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs)]
pub struct ViewerPosition {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

/// What every event of the pointer carries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointerState {
    /// Where it is.
    pub position: ViewerPosition,
    /// The keys that are held.
    pub modifiers: Modifiers,
}

impl PointerState {
    pub(super) fn encode_with_button(self, event: &str, button: Option<PointerButton>) -> Input {
        let number = button.map_or(0, |button| button as i64);
        let input = self.encode_position(event).with(number);
        input.with(self.modifiers.bits())
    }

    pub(super) fn encode_with_notches(self, event: &str, notches: f64) -> Input {
        let input = self.encode_position(event).with(notches);
        input.with(self.modifiers.bits())
    }

    pub(super) fn decode_with_button(
        input: &Input,
    ) -> Result<(Self, Option<PointerButton>), Refusal> {
        let size = decode_size(input)?;
        let button = input.choice(BUTTON, &BUTTONS)?;
        Ok((Self::decode_in_size(input, size)?, button))
    }

    /// Reads all but the button or the notches.
    pub(super) fn decode(input: &Input) -> Result<Self, Refusal> {
        Self::decode_in_size(input, decode_size(input)?)
    }

    fn encode_position(self, event: &str) -> Input {
        let at = self.position;
        let input = Input::new(event).with(at.x).with(at.y);
        input.with(at.width).with(at.height)
    }

    fn decode_in_size(input: &Input, (width, height): (f64, f64)) -> Result<Self, Refusal> {
        let modifiers = Modifiers::from_bits(input.int(MODIFIERS)?);
        let position = ViewerPosition {
            x: input.real(X)?,
            y: input.real(Y)?,
            width,
            height,
        };
        Ok(Self {
            position,
            modifiers,
        })
    }
}

fn decode_size(input: &Input) -> Result<(f64, f64), Refusal> {
    Ok((decode_side(input, WIDTH)?, decode_side(input, HEIGHT)?))
}

fn decode_side(input: &Input, index: usize) -> Result<f64, Refusal> {
    let side = input.real(index)?;
    if side <= 0.0 {
        return Err(input.wrong(index, "a size above 0"));
    }
    Ok(side)
}

/// Such as `(20, 35)`.
pub(super) fn position_in_words(wording: &Wording<'_>) -> String {
    format!("({}, {})", wording.rounded(X), wording.rounded(Y))
}
