//! One of the application's windows, which may have no real one.

use iced_program::core::Size;
use iced_program::core::window::{Id, Settings};

use super::interface::InterfaceState;

pub(crate) struct Window {
    pub(crate) id: Id,
    /// `Main`, and then `Window2` and so on, in the order of their opening.
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) settings: Settings,
    /// In the system's logical pixels.
    pub(crate) size: Size,
    /// How many of those make one of the application's own.
    pub(crate) scale: f32,
    pub(crate) interface: InterfaceState,
}
