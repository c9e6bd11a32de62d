//! Applications of our toolkit, captured and replayed within the test's own process.

mod effects;
mod gestures;
mod in_process;
mod pictures;
mod widgets;
