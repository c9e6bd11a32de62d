//! Bringing a window to the front. rdev knows no windows, so this speaks to the X server itself.

use std::thread;
use std::time::{Duration, Instant};

use x11rb::CURRENT_TIME;
use x11rb::protocol::xproto::{
    ConfigureWindowAux, ConnectionExt, InputFocus, MapState, StackMode, Window,
};
use x11rb::rust_connection::RustConnection;

use crate::error::InputError;

const MAPPING_TIMEOUT: Duration = Duration::from_secs(10);
const MAPPING_POLL: Duration = Duration::from_millis(5);

/// Raises and focuses a window, and gives the position of its corner on the screen.
pub(crate) fn focus(server: &RustConnection, window: Window) -> Result<(i16, i16), InputError> {
    // The server refuses the focus to a window that is not on screen yet.
    wait_until_shown(server, window)?;

    let on_top = ConfigureWindowAux::new().stack_mode(StackMode::ABOVE);
    server.configure_window(window, &on_top)?.check()?;
    server
        .set_input_focus(InputFocus::PARENT, window, CURRENT_TIME)?
        .check()?;

    let root = server.get_geometry(window)?.reply()?.root;
    let corner = server.translate_coordinates(window, root, 0, 0)?.reply()?;
    Ok((corner.dst_x, corner.dst_y))
}

fn wait_until_shown(server: &RustConnection, window: Window) -> Result<(), InputError> {
    let started = Instant::now();
    loop {
        let attributes = server.get_window_attributes(window)?.reply()?;
        if attributes.map_state == MapState::VIEWABLE {
            return Ok(());
        }
        if started.elapsed() > MAPPING_TIMEOUT {
            return Err(InputError::WindowNotShown);
        }
        thread::sleep(MAPPING_POLL);
    }
}
