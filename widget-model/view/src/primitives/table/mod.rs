//! Rows in columns that can be resized, under headings that can be clicked, with a field over the
//! cell that is being edited. Only the cells in view are asked for, so a frame costs the same
//! however many there are.

mod content;
mod ellipsis;
mod geometry;
mod painter;
mod pointer;
mod widget;

pub(crate) use content::{Cell, CellField, Cells, Heading};
pub(crate) use geometry::{HEADING_HEIGHT, TableGeometry, size_for};
