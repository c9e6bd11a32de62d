//! The listener and devices, from end to end.

mod device;
mod listener;
mod outputs;
mod platforms;
mod user_tests;
mod wrappers;
