//! Captures, from end to end.

mod capture;
mod capture_bar;
