//! Rows in typed columns. Selecting works as in a list; `editing` has the edit in place.

mod accessible;
mod editing;
mod element;
mod gestures;
mod view;

pub(super) use view::TableView;
