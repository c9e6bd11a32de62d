//! Waiting until a window manager has passed a click on.
//!
//! One that focuses on a click takes each press first, and freezes the pointer until it hands the
//! press back. The keyboard is not frozen, so keys would overtake the click. While the pointer is
//! frozen, the server reports it as it was at the press, and that is what these look at.

use rdev::{EventType, simulate};
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask, Window};
use x11rb::rust_connection::RustConnection;

use crate::error::InputError;
use crate::waiting::wait_until;

/// After the release of the last button, or a notch of the wheel.
pub(crate) fn wait_for_release(server: &RustConnection, root: Window) -> Result<(), InputError> {
    let buttons = KeyButMask::BUTTON1
        | KeyButMask::BUTTON2
        | KeyButMask::BUTTON3
        | KeyButMask::BUTTON4
        | KeyButMask::BUTTON5;
    wait_until(InputError::ClickKept, || {
        let pointer = server.query_pointer(root)?.reply()?;
        Ok(!pointer.mask.intersects(buttons))
    })
}

/// While the button is still down. Only a move shows the thaw then, so this goes a pixel and back.
pub(crate) fn wait_for_press(server: &RustConnection, root: Window) -> Result<(), InputError> {
    let position = || -> Result<(i16, i16), InputError> {
        let pointer = server.query_pointer(root)?.reply()?;
        Ok((pointer.root_x, pointer.root_y))
    };
    let move_to = |x: i16, y: i16| {
        simulate(&EventType::MouseMove {
            x: x.into(),
            y: y.into(),
        })
    };
    let (x, y) = position()?;
    let beside = if x > 0 { x - 1 } else { x + 1 };
    move_to(beside, y)?;
    wait_until(InputError::ClickKept, || Ok(position()? != (x, y)))?;
    Ok(move_to(x, y)?)
}
