//! AT-SPI. AccessKit has one thread for the process, which watches the session bus for a client.

use accesskit::{ActionHandler, ActivationHandler, DeactivationHandler, Rect, TreeUpdate};
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::rust_connection::RustConnection;

/// One window's tree on the accessibility bus.
pub(crate) struct Adapter {
    adapter: accesskit_unix::Adapter,
    /// Opened when the window is first located.
    display: Option<RustConnection>,
}

impl Adapter {
    /// The handler is called on AccessKit's thread.
    pub(crate) fn new<H>(handler: H) -> Self
    where
        H: ActivationHandler + ActionHandler + DeactivationHandler + Clone + Send + 'static,
    {
        Self {
            adapter: accesskit_unix::Adapter::new(handler.clone(), handler.clone(), handler),
            display: None,
        }
    }

    /// `build` is called only if there is a client.
    pub(crate) fn update(&mut self, build: impl FnOnce() -> TreeUpdate) {
        self.adapter.update_if_active(build);
    }

    pub(crate) fn set_focused(&mut self, is_focused: bool) {
        self.adapter.update_window_focus_state(is_focused);
    }

    /// Finds where an X11 window is on the screen. iced tells only where its frame is.
    pub(crate) fn locate(&mut self, system_id: u64) {
        if self.display.is_none() {
            self.display = x11rb::connect(None).ok().map(|(display, _)| display);
        }
        if let Some(display) = &self.display
            && let Some(bounds) = bounds_on_screen(display, system_id)
        {
            self.adapter.set_root_window_bounds(bounds, bounds);
        }
    }
}

fn bounds_on_screen(display: &RustConnection, system_id: u64) -> Option<Rect> {
    let window = u32::try_from(system_id).ok()?;
    let geometry = display.get_geometry(window).ok()?.reply().ok()?;
    let request = display.translate_coordinates(window, geometry.root, 0, 0);
    let corner = request.ok()?.reply().ok()?;
    let origin = (f64::from(corner.dst_x), f64::from(corner.dst_y));
    let size = (f64::from(geometry.width), f64::from(geometry.height));
    Some(Rect::from_origin_size(origin, size))
}
