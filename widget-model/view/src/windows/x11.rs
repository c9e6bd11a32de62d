//! What iced cannot tell an X11 window manager, or ask of it.

use std::error::Error;

use iced::{Point, Rectangle, Size};
use x11rb::connection::Connection;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt as _, PropMode, Window};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A connection of our own, beside iced's.
pub(super) struct X11 {
    server: RustConnection,
    root: Window,
}

impl X11 {
    pub(super) fn connect() -> Option<Self> {
        let (server, screen) = x11rb::connect(None).ok()?;
        let root = server.setup().roots.get(screen)?.root;
        Some(Self { server, root })
    }

    /// Says that a window is a modal dialog. It must not be on screen yet.
    pub(super) fn mark_modal(&self, window: u64) -> Result<()> {
        let hints = [
            ("_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_DIALOG"),
            ("_NET_WM_STATE", "_NET_WM_STATE_MODAL"),
        ];
        for (property, value) in hints {
            let property = self.atom(property)?;
            self.set(window, property, AtomEnum::ATOM, self.atom(value)?)?;
        }
        Ok(())
    }

    /// Has the window manager keep a window above another.
    pub(super) fn set_owner(&self, window: u64, owner: u64) -> Result<()> {
        let property = AtomEnum::WM_TRANSIENT_FOR.into();
        self.set(window, property, AtomEnum::WINDOW, owner.try_into()?)
    }

    /// What the panels leave free of the monitor nearest to a point, in the screen's pixels.
    pub(super) fn work_area(&self, point: Point) -> Result<Rectangle> {
        let monitors = self.monitors().unwrap_or_default().into_iter();
        let nearest = monitors.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
        let monitor = match nearest {
            Some(monitor) => monitor,
            None => self.whole_screen()?,
        };
        let free = self.free_of_panels()?;
        let area = free.and_then(|free| free.intersection(&monitor));
        Ok(area.unwrap_or(monitor))
    }

    /// Where the pointer is, in pixels from a window's upper left corner.
    pub(super) fn pointer_in(&self, window: u64) -> Result<Point> {
        let pointer = self.server.query_pointer(window.try_into()?)?.reply()?;
        Ok(Point::new(pointer.win_x.into(), pointer.win_y.into()))
    }

    fn monitors(&self) -> Result<Vec<Rectangle>> {
        let reply = self.server.randr_get_monitors(self.root, true)?.reply()?;
        let bounds = reply.monitors.iter().map(|monitor| Rectangle {
            x: monitor.x.into(),
            y: monitor.y.into(),
            width: monitor.width.into(),
            height: monitor.height.into(),
        });
        Ok(bounds.collect())
    }

    fn whole_screen(&self) -> Result<Rectangle> {
        let root = self.server.get_geometry(self.root)?.reply()?;
        let size = Size::new(root.width.into(), root.height.into());
        Ok(Rectangle::with_size(size))
    }

    /// `None` if no window manager says.
    fn free_of_panels(&self) -> Result<Option<Rectangle>> {
        let property = self.atom("_NET_WORKAREA")?;
        let reply = self
            .server
            .get_property(false, self.root, property, AtomEnum::CARDINAL, 0, 4)?
            .reply()?;
        let numbers = reply.value32().into_iter().flatten();
        let numbers: Vec<f32> = numbers.map(|number| number as f32).collect();
        let [x, y, width, height] = numbers[..] else {
            return Ok(None);
        };
        let area = Rectangle::new(Point::new(x, y), Size::new(width, height));
        Ok(Some(area))
    }

    fn atom(&self, name: &str) -> Result<Atom> {
        let cookie = self.server.intern_atom(false, name.as_bytes())?;
        Ok(cookie.reply()?.atom)
    }

    /// Waits for the server, so that what iced's connection does next comes after it.
    fn set(&self, window: u64, property: Atom, kind: AtomEnum, value: u32) -> Result<()> {
        let window = window.try_into()?;
        self.server
            .change_property32(PropMode::REPLACE, window, property, kind, &[value])?
            .check()?;
        Ok(())
    }
}
