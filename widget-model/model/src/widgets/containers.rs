//! Widgets that hold others, and take no input themselves.

use super::caption::{caption_accessors, caption_as_property};
use crate::{Focusability, Widget};

/// A named group of widgets, placed in a column.
#[derive(Debug, Default)]
pub struct Frame {
    text: String,
}

impl Frame {
    /// A frame that only groups, and draws nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// A frame with a border and this caption.
    pub fn titled(text: impl Into<String>) -> Self {
        Self { text: text.into() }
    }
}

caption_accessors!(Frame);

impl Widget for Frame {
    fn class(&self) -> &'static str {
        "CATDlgFrame"
    }

    fn focusability_in_window(&self) -> Focusability {
        Focusability::Container
    }

    caption_as_property!();
}

/// A row of tools under a window's menus.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ToolBar;

impl ToolBar {
    /// An empty toolbar.
    pub fn new() -> Self {
        Self
    }
}

impl Widget for ToolBar {
    fn class(&self) -> &'static str {
        "CATDlgToolBar"
    }

    fn focusability_in_window(&self) -> Focusability {
        Focusability::Toolbar
    }

    fn holds_tool_buttons(&self) -> bool {
        true
    }
}

/// A row of widgets along the bottom of a window.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct StatusBar;

impl StatusBar {
    /// An empty status bar.
    pub fn new() -> Self {
        Self
    }
}

impl Widget for StatusBar {
    fn class(&self) -> &'static str {
        "CATDlgStatusBar"
    }

    fn focusability_in_window(&self) -> Focusability {
        Focusability::Container
    }
}
