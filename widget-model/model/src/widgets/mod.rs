//! The built-in widgets, and the notifications that they send.
//!
//! A constructor takes what a widget cannot do without, and builder methods take the rest.
//! Setters change a widget and notify nobody.

/// Gives a widget whose caption is the field `text` its getter and setter.
macro_rules! caption {
    ($widget:ty) => {
        impl $widget {
            /// The caption.
            pub fn text(&self) -> &str {
                &self.text
            }

            /// Changes the caption. Records do not depend on it.
            pub fn set_text(&mut self, text: impl Into<String>) {
                self.text = text.into();
            }
        }
    };
}

/// The methods of [`Widget`](crate::Widget) for one whose only property is its caption.
macro_rules! captioned {
    ($class:expr) => {
        fn class(&self) -> &'static str {
            $class
        }

        fn label(&self) -> Option<&str> {
            Some(&self.text)
        }

        fn properties(&self) -> &'static [&'static str] {
            &["text"]
        }

        fn property(&self, name: &str) -> Option<String> {
            (name == "text").then(|| self.text.clone())
        }
    };
}

mod button;
mod camera;
mod combo;
mod containers;
mod dialog;
mod drag;
mod editor;
mod figure;
mod file_chooser;
mod label;
mod list;
mod meaning;
mod menu;
mod message_box;
mod number;
mod progress_bar;
mod rows;
mod selection;
mod tabs;
mod toggle;
mod tree_items;
mod tree_view;
mod viewer;
mod window;

pub use button::{Activated, MenuItem, PushButton};
pub use camera::Camera;
pub use combo::{Chosen, Combo};
pub use containers::{Frame, StatusBar, ToolBar};
pub use dialog::{Accepted, Applied, Dialog, DialogButton, Dismissed, HelpRequested};
pub use drag::{Dragged, Dropped, Place, Placement};
pub use editor::{Edited, Editor, Submitted};
pub use figure::{Figure, Ink, Outline};
pub use file_chooser::{FileChooser, FileMode};
pub use label::Label;
pub use list::{List, RowActivated};
pub use menu::{ContextMenu, Menu, MenuBar, MenuGroup, Opening};
pub use message_box::{Answer, MessageBox, Severity};
pub use number::{Range, Slider, Spinner, ValueChanged};
pub use progress_bar::ProgressBar;
pub use rows::Row;
pub use selection::{SelectMode, SelectionChanged};
pub use tabs::{Page, PageSelected, Tabs};
pub use toggle::{CheckButton, CheckItem, Radio, RadioButton, RadioItem, Toggled};
pub use tree_items::{ItemId, TreeItem, TreeRow};
pub use tree_view::{Expanded, ItemActivated, TreeView};
pub use viewer::{
    KeyPressed, Pointer, PointerButton, PointerDragged, PointerMoved, PointerPressed,
    PointerReleased, Scrolled, Viewer,
};
pub use window::{Closing, Resized, Window};

pub(crate) mod inputs {
    pub use super::button::{activate_item, push};
    pub use super::combo::choose;
    pub use super::dialog::press;
    pub use super::editor::{edit, submit};
    pub use super::file_chooser::select_file;
    pub use super::list::{activate_row, drag_row, drop_on_row, select_row};
    pub use super::meaning::{Meaning, RowAction, meaning};
    pub use super::menu::open_menu;
    pub use super::message_box::answer;
    pub use super::number::{slide, spin};
    pub use super::tabs::select_tab;
    pub use super::toggle::toggle;
    pub use super::tree_view::{
        activate_branch, drag_branch, drop_on_branch, expand, select_branch,
    };
    pub use super::viewer::{PointerEvent, ViewerPosition, is_repaint, key, pointer};
    pub use super::window::{close_window, is_resize, resize};
}
