//! Applications of our toolkit, captured and replayed within the test's own process.

mod drawing;
mod effects;
mod gestures;
mod in_process;
mod jobs;
mod moved_targets;
mod outside;
mod pictures;
mod reach;
mod table;
mod text;
mod widgets;
