//! Scrolling rows of text, with columns or as a tree. Only the rows in view are asked for, so a
//! frame costs the same however many there are.

mod content;
mod geometry;
mod painter;
mod pointer;
mod widget;

pub(crate) use content::{Branch, Line, Rows};
pub(crate) use geometry::{INDENT, MARGIN, ROW_HEIGHT, ROWS_PER_NOTCH, RowsGeometry, height_for};
