//! The iced widgets that iced lacks.

pub(crate) mod arranged;
pub(crate) mod drawing;
pub(crate) mod grid;
pub(crate) mod icon;
pub(crate) mod keyboard;
pub(crate) mod locate;
pub(crate) mod marker;
pub(crate) mod popup;
pub(crate) mod push;
pub(crate) mod root;
pub(crate) mod rows;
mod rows_drawing;
pub(crate) mod split;
