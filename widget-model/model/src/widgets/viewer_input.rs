//! A viewer's inputs, and how a record spells them.

use super::drag::{DRAG, DROP};
use super::pointer::{NOTCHES, PointerButton, PointerEvent, PointerState, ViewerPosition};
use crate::{Input, Key, Modifiers, Refusal, Shortcut};

pub(super) const PRESS: &str = "CATPressEvent";
pub(super) const RELEASE: &str = "CATReleaseEvent";
pub(super) const MOTION: &str = "CATMotionEvent";
pub(super) const WHEEL: &str = "CATWheelEvent";
pub(super) const KEY: &str = "CATKeyEvent";
pub(super) const REPAINT: &str = "CATUpdateEvent";

// The size in logical pixels that made-up inputs give, since no window has laid the viewer out.
pub(super) const ASSUMED_WIDTH: f64 = 800.0;
pub(super) const ASSUMED_HEIGHT: f64 = 600.0;

/// What happens in a viewer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewerInput {
    /// Something done with the pointer.
    Pointer(PointerEvent, PointerState),
    /// A press that names no button. No pointer makes one, but a record may hold one.
    PressOfNoButton(PointerState),
    /// The same, for a release.
    ReleaseOfNoButton(PointerState),
    /// A key is pressed.
    Key(Shortcut),
    /// The window system asks for a repaint.
    Repaint,
}

impl From<ViewerInput> for Input {
    fn from(typed: ViewerInput) -> Self {
        match typed {
            ViewerInput::Pointer(event, state) => encode_pointer(event, state),
            ViewerInput::PressOfNoButton(state) => state.encode_with_button(PRESS, None),
            ViewerInput::ReleaseOfNoButton(state) => state.encode_with_button(RELEASE, None),
            ViewerInput::Key(keys) => Self::new(KEY)
                .with(keys.key.to_string().as_str())
                .with(keys.modifiers.bits()),
            ViewerInput::Repaint => Self::new(REPAINT),
        }
    }
}

pub(super) fn encode_pointer(event: PointerEvent, state: PointerState) -> Input {
    match event {
        PointerEvent::Press(button) => state.encode_with_button(PRESS, Some(button)),
        PointerEvent::Release(button) => state.encode_with_button(RELEASE, Some(button)),
        PointerEvent::Motion(button) => state.encode_with_button(MOTION, button),
        PointerEvent::Wheel(notches) => state.encode_with_notches(WHEEL, notches),
        PointerEvent::Drag => state.encode_with_button(DRAG, Some(PointerButton::Left)),
        PointerEvent::Drop => state.encode_with_button(DROP, Some(PointerButton::Left)),
    }
}

pub(super) fn decode(input: &Input) -> Result<ViewerInput, Refusal> {
    match input.event() {
        PRESS | RELEASE | MOTION | DRAG | DROP => decode_with_button(input),
        WHEEL => {
            let state = PointerState::decode(input)?;
            let event = PointerEvent::Wheel(input.real(NOTCHES)?);
            Ok(ViewerInput::Pointer(event, state))
        }
        KEY => {
            let Some(key) = Key::parse(input.text(0)?) else {
                return Err(input.wrong(0, "the name of a key"));
            };
            let modifiers = Modifiers::from_bits(input.int(1)?);
            Ok(ViewerInput::Key(Shortcut { key, modifiers }))
        }
        REPAINT => Ok(ViewerInput::Repaint),
        _ => Err(input.unknown(&[PRESS, RELEASE, MOTION, WHEEL, KEY, DRAG, DROP, REPAINT])),
    }
}

fn decode_with_button(input: &Input) -> Result<ViewerInput, Refusal> {
    let (state, button) = PointerState::decode_with_button(input)?;
    let event = match input.event() {
        PRESS => match button {
            Some(button) => PointerEvent::Press(button),
            None => return Ok(ViewerInput::PressOfNoButton(state)),
        },
        RELEASE => match button {
            Some(button) => PointerEvent::Release(button),
            None => return Ok(ViewerInput::ReleaseOfNoButton(state)),
        },
        DRAG => PointerEvent::Drag,
        DROP => PointerEvent::Drop,
        _ => PointerEvent::Motion(button),
    };
    Ok(ViewerInput::Pointer(event, state))
}

/// A press of the left button, at a position in a viewer of the assumed size.
pub(crate) fn left_press((x, y): (f64, f64)) -> Input {
    let event = PointerEvent::Press(PointerButton::Left);
    encode_pointer(event, assumed_state(x, y))
}

/// The release that follows [`left_press`].
pub(crate) fn left_release((x, y): (f64, f64)) -> Input {
    let event = PointerEvent::Release(PointerButton::Left);
    encode_pointer(event, assumed_state(x, y))
}

pub(super) fn assumed_state(x: f64, y: f64) -> PointerState {
    let position = ViewerPosition {
        x,
        y,
        width: ASSUMED_WIDTH,
        height: ASSUMED_HEIGHT,
    };
    PointerState {
        position,
        modifiers: Modifiers::default(),
    }
}
