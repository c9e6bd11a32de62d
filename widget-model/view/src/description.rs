//! What a widget's view tells the rest of the view about itself, as plain data.

use dacapo_model::NodeId;

use crate::hit_target::Part;

/// How a widget, and what it holds, takes the keyboard's focus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FocusPolicy {
    /// Tab passes over it, and over all that it holds.
    Skip,
    /// Tab stops at it, except in a toolbar.
    Control,
    /// It is typed in, through this part, so it takes the focus even in a toolbar.
    Field(Part),
    /// Tab visits what it holds.
    Container,
    /// Tab visits only the fields that it holds, and a click on anything else in it leaves the
    /// focus where it is.
    Toolbar,
    /// Tab passes over it, and a click in it leaves the focus where it is.
    Menu,
    /// Tab stops at the tab of this child, and then visits what the child holds.
    Page(NodeId),
    /// It has a window and an order of its own: what it holds, and then these parts.
    Window(Vec<Part>),
}

/// The strips at a window's edges, from the top down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dock {
    Menus,
    Tools,
    Status,
}

/// The window of a widget that has one.
#[derive(Clone, Copy)]
pub(crate) struct WindowSpec<'a> {
    pub(crate) title: &'a str,
    /// The size that the application or a recorded resize has set. With none, it fits its contents.
    pub(crate) size: Option<(u32, u32)>,
    pub(crate) is_resizable: bool,
    /// The button that Enter presses.
    pub(crate) default_button: Option<Part>,
    /// The button that Escape presses.
    pub(crate) cancel_button: Option<Part>,
}

impl<'a> WindowSpec<'a> {
    /// A window that can be resized, with no buttons.
    pub(crate) fn titled(title: &'a str) -> Self {
        Self {
            title,
            size: None,
            is_resizable: true,
            default_button: None,
            cancel_button: None,
        }
    }
}
