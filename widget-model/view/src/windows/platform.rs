//! Which windowing system there is, and what can be done there beyond what iced offers.

#[cfg(target_os = "linux")]
pub(super) use self::linux::Platform;
#[cfg(not(target_os = "linux"))]
pub(super) use self::other::Platform;

#[cfg(target_os = "linux")]
mod linux {
    use std::cell::OnceCell;
    use std::env;

    use iced::{Point, Rectangle};

    use crate::windows::x11::X11;

    pub(in crate::windows) struct Platform {
        is_wayland: bool,
        /// Connected when it is first needed.
        x11: OnceCell<Option<X11>>,
    }

    impl Platform {
        /// Chooses as winit does.
        pub(in crate::windows) fn detect() -> Self {
            let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
            Self {
                is_wayland: is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"),
                x11: OnceCell::new(),
            }
        }

        pub(in crate::windows) fn is_wayland(&self) -> bool {
            self.is_wayland
        }

        /// Whether a dialog can be tied to its owner, and fitted to the screen.
        pub(in crate::windows) fn manages_dialogs(&self) -> bool {
            self.x11().is_some()
        }

        pub(in crate::windows) fn mark_modal(&self, window: u64) {
            // It is only a hint, and the window may have gone.
            let _ = self.x11().map(|x11| x11.mark_modal(window));
        }

        pub(in crate::windows) fn set_owner(&self, window: u64, owner: u64) {
            let _ = self.x11().map(|x11| x11.set_owner(window, owner));
        }

        /// The room for windows on the monitor at a point. Both are in the screen's pixels.
        pub(in crate::windows) fn work_area(&self, point: Point) -> Option<Rectangle> {
            self.x11()?.work_area(point).ok()
        }

        /// Where the pointer is, in the screen's pixels from a window's upper left corner.
        pub(in crate::windows) fn pointer_in(&self, window: u64) -> Option<Point> {
            self.x11()?.pointer_in(window).ok()
        }

        fn x11(&self) -> Option<&X11> {
            if self.is_wayland {
                return None;
            }
            self.x11.get_or_init(X11::connect).as_ref()
        }
    }
}

/// iced alone serves here. A modal dialog stays in view by being above all other windows.
#[cfg(not(target_os = "linux"))]
mod other {
    use iced::{Point, Rectangle};

    pub(in crate::windows) struct Platform;

    impl Platform {
        pub(in crate::windows) fn detect() -> Self {
            Self
        }

        pub(in crate::windows) fn is_wayland(&self) -> bool {
            false
        }

        pub(in crate::windows) fn manages_dialogs(&self) -> bool {
            false
        }

        pub(in crate::windows) fn mark_modal(&self, _window: u64) {}

        pub(in crate::windows) fn set_owner(&self, _window: u64, _owner: u64) {}

        pub(in crate::windows) fn pointer_in(&self, _window: u64) -> Option<Point> {
            None
        }

        pub(in crate::windows) fn work_area(&self, _: Point) -> Option<Rectangle> {
            None
        }
    }
}
