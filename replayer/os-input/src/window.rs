//! The window that input is for. rdev knows no windows, so this speaks to the X server itself.

use x11rb::CURRENT_TIME;
use x11rb::protocol::xproto::{
    ConfigureWindowAux, ConnectionExt, EventMask, InputFocus, MapState, StackMode, Window,
};
use x11rb::rust_connection::RustConnection;

use crate::error::InputError;
use crate::waiting::wait_until;

#[derive(Clone, Copy)]
pub(crate) struct TargetWindow {
    id: Window,
    pub(crate) root: Window,
    /// Its upper left corner, on the screen.
    pub(crate) corner: (i16, i16),
    /// Whether a window manager stands between it and our requests and clicks.
    pub(crate) is_managed: bool,
}

impl TargetWindow {
    /// Raises and focuses a window.
    pub(crate) fn bring_to_front(server: &RustConnection, id: Window) -> Result<Self, InputError> {
        // The server refuses the focus to a window that is not on screen yet.
        wait_until(InputError::WindowNotShown, || {
            let attributes = server.get_window_attributes(id)?.reply()?;
            Ok(attributes.map_state == MapState::VIEWABLE)
        })?;

        let root = server.get_geometry(id)?.reply()?.root;
        let corner = server.translate_coordinates(id, root, 0, 0)?.reply()?;
        let listened_for = server.get_window_attributes(root)?.reply()?.all_event_masks;
        let window = Self {
            id,
            root,
            corner: (corner.dst_x, corner.dst_y),
            is_managed: listened_for.contains(EventMask::SUBSTRUCTURE_REDIRECT),
        };
        let on_top = ConfigureWindowAux::new().stack_mode(StackMode::ABOVE);
        server.configure_window(id, &on_top)?.check()?;
        window.keep_focus(server)?;
        Ok(window)
    }

    /// Takes the focus, which a window manager may have moved late, after a dialog closed.
    pub(crate) fn keep_focus(self, server: &RustConnection) -> Result<(), InputError> {
        if server.get_input_focus()?.reply()?.focus != self.id {
            server
                .set_input_focus(InputFocus::PARENT, self.id, CURRENT_TIME)?
                .check()?;
        }
        Ok(())
    }

    /// Waits until a click would reach it. A window manager raises it in its own time.
    pub(crate) fn wait_until_pointed_at(self, server: &RustConnection) -> Result<(), InputError> {
        wait_until(InputError::WindowCovered, || {
            // From the root down, through the window manager's frame.
            let mut under_pointer = self.root;
            while under_pointer != self.id && under_pointer != x11rb::NONE {
                under_pointer = server.query_pointer(under_pointer)?.reply()?.child;
            }
            Ok(under_pointer == self.id)
        })
    }
}
