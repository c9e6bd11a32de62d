//! From a recorded input to the pointer and key events that a person would make, and whether the
//! view then gives that input.
//!
//! The widget's view lists the steps, with the methods in `plan`. `rehearsal` takes them on a
//! layout, where `aim` turns places into pixels, and `judge` compares what came out with what was
//! wanted. Nothing here delivers an input.

pub(crate) mod aim;
mod gesture;
pub(crate) mod input_kind;
pub(crate) mod input_pair;
mod judge;
mod plan;
mod rehearsal;
mod room;
pub(crate) mod rows;
mod splitter;
pub(crate) mod step;
pub(crate) mod stroke;
pub(crate) mod table;

pub use gesture::Gesture;
pub use stroke::Stroke;
