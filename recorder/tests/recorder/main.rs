//! Captures, from end to end.

mod capture;
mod lost_display;
