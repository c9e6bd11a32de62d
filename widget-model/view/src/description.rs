//! What a widget's view tells the rest of the view about itself, as plain data.

use std::path::PathBuf;

use dacapo_model::widgets::FileMode;
use dacapo_model::{Icon, NodeId};

use crate::hit_target::{HitTarget, Part};

/// How a widget, and what it holds, takes the keyboard's focus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FocusPolicy {
    /// Tab passes over it, and over all that it holds.
    Skip,
    /// Tab stops at it, except in a toolbar.
    Control,
    /// Tab stops at each of these parts, except in a toolbar.
    Parts(Vec<Part>),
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

/// What the system's file dialog is to ask.
pub(crate) struct FileRequest {
    pub(crate) mode: FileMode,
    pub(crate) title: String,
    pub(crate) folder: PathBuf,
    pub(crate) name: String,
    pub(crate) extension: Option<String>,
}

/// The window of a widget that has one.
#[derive(Clone, Copy)]
pub(crate) struct WindowSpec<'a> {
    pub(crate) title: &'a str,
    /// The size that the application or a recorded resize has set. With none, it fits its contents.
    pub(crate) size: Option<(u32, u32)>,
    pub(crate) minimum_size: Option<(u32, u32)>,
    pub(crate) is_resizable: bool,
    /// The name by which the desktop knows the application.
    pub(crate) class: Option<&'a str>,
    pub(crate) icon: Option<Icon>,
    /// The button that Enter presses.
    pub(crate) default_button: Option<Part>,
    /// The button that Escape presses.
    pub(crate) cancel_button: Option<Part>,
    /// The children that are in its row of buttons, and not among its contents.
    pub(crate) own_buttons: &'a [NodeId],
    /// The node that Enter presses, in place of a standard button.
    pub(crate) own_default: Option<NodeId>,
}

impl<'a> WindowSpec<'a> {
    /// A window that can be resized, with no buttons.
    pub(crate) fn titled(title: &'a str) -> Self {
        Self {
            title,
            size: None,
            minimum_size: None,
            is_resizable: true,
            class: None,
            icon: None,
            default_button: None,
            cancel_button: None,
            own_buttons: &[],
            own_default: None,
        }
    }

    /// What Enter presses in the window of this surface.
    pub(crate) fn default_target(&self, surface: NodeId) -> Option<HitTarget> {
        match self.own_default {
            Some(node) => Some(node.into()),
            None => Some(self.default_button?.of(surface)),
        }
    }
}
