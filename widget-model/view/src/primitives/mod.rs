//! The iced widgets and operations that iced lacks.
//!
//! They are given plain data and publish messages. They know neither the tree nor any widget of the
//! model.

pub(crate) mod arranged;
pub(crate) mod drawing;
mod figure_painter;
mod focus_operations;
pub(crate) mod grid;
pub(crate) mod hit_area;
pub(crate) mod icon;
pub(crate) mod kept;
pub(crate) mod locate;
pub(crate) mod popup;
pub(crate) mod raster;
pub(crate) mod repaint;
pub(crate) mod rich_text;
pub(crate) mod root;
pub(crate) mod rows;
pub(crate) mod split;
pub(crate) mod table;
pub(crate) mod text_button;
pub(crate) mod text_field;
