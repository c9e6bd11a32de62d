//! From messages to inputs: the methods of [`EventContext`](crate::widget_view::EventContext).
//!
//! `dispatch` passes a message to the view of the widget that it is about, and `keys` decides whose
//! a key is. The other files have what those views share. Every input leaves through `delivery`.
//!
//! Giving an input runs the application's handlers, so whatever was read from the tree before may
//! be out of date afterwards, and any node may be gone.

mod buttons;
mod delivery;
pub(crate) mod direction;
mod dispatch;
mod drag;
mod editing;
mod focus;
mod keys;
mod popups;
pub(crate) mod rows;
