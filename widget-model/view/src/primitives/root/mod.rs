//! The outermost widget of a window: it orders input, and holds the popups.
//!
//! iced hands over input in batches that share one view and one cursor position. Here each event
//! has its own position, and once one has published a message the rest wait for the new view.
//! `queue` holds them back, `router` decides who gets each, and `layers` are those who may.

mod layers;
mod queue;
mod router;
mod widget;

pub(crate) use layers::{Layers, Popup};
pub(crate) use router::InputMode;
pub(crate) use widget::Root;
