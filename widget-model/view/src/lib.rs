//! The model, drawn by iced: in real windows, or off screen.
//!
//! The view keeps only what no handler can see (focus, open menus, text that is not yet committed).
//! It turns what a person does into inputs, and gives them to a [`Recipient`].

mod custom;
mod desk;
mod elements;
mod gestures;
mod message;
mod parts;
mod recipient;
mod ruler;
mod screen;
mod spot;
mod style;
mod windows;

pub use custom::{Aim, drawn_and_aimed_by, drawn_by};
pub use gestures::{Gesture, Stroke};
pub use iced;
pub use recipient::{Attention, Driver, Next, Placed, Reception, Recipient};
pub use screen::Screen;
pub use windows::{WindowsError, has_display, run};

type Element<'a> = iced::Element<'a, message::Message>;
