//! The model, drawn by iced: in real windows, or off screen.
//!
//! The view keeps only what no handler can see (focus, open menus, text that is not yet committed).
//! It turns what a person does into inputs, and gives them to a [`Recipient`]. It knows nothing of
//! records.
//!
//! Each widget has a `WidgetView` in `widgets`, and no other file knows its type. Three modules ask
//! those views, and offer them what they share:
//!
//! - `elements` goes from the tree to iced's elements, with `primitives` for those that iced lacks;
//! - `events` goes from the elements' messages to inputs;
//! - `gestures` goes back, from an input to what a person would do with the mouse and keyboard.
//!
//! `app_view` joins them for one application, which [`Screen`] or [`run`] then shows. In real
//! windows, `accessibility` also asks the views what to tell a screen reader.

mod accessibility;
mod app_view;
mod description;
mod driver;
mod editing;
mod elements;
mod events;
mod file_browser;
mod focus_order;
mod gestures;
mod held_key;
mod hit_target;
mod key_press;
mod keyboard;
mod menu_tree;
mod message;
mod painter;
mod primitives;
mod recipient;
mod rosters;
mod row_source;
mod screen;
mod software;
mod state;
mod style;
mod text;
mod widget_view;
mod widgets;
mod window_sizer;
mod windows;

pub use driver::{Driver, Next, Placed, Wakeup};
pub use gestures::{Gesture, Stroke};
pub use iced;
pub use recipient::{InputResult, Interactivity, Recipient};
pub use screen::Screen;
pub use widgets::{Aim, Description, described_by, drawn_and_aimed_by, drawn_by};
pub use windows::{WindowsError, has_display, run};
