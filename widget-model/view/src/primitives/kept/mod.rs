//! A row, a column or a grid that keeps the layout of the children that have not changed.
//!
//! iced builds and lays out every element after each message, as an element only borrows what it
//! shows. Here a child that is *cacheable*, such as a button, has an element only while it needs one:
//! when it has changed, has the pointer, or is to be drawn. Any other child is built each time.
//!
//! The `roster` says which children there are, and outlasts the elements. `placement` is where they
//! were laid out, `flow` how they are, and `widget` joins these.

mod flow;
mod placement;
mod roster;
mod widget;

pub(crate) use flow::Arrangement;
pub(crate) use roster::{Child, Roster};
pub(crate) use widget::{Children, Drawn, Kept};
