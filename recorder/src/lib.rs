//! An application in a person's hands: in normal use, or while it is captured.

mod bar;
mod capture;
mod live;
mod stopwatch;

pub use capture::Capture;
pub use live::Live;
