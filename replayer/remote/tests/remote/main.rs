//! The listener and devices, from end to end.

mod device;
mod listener;
mod outputs;
mod wrappers;
