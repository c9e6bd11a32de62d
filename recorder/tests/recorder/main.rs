//! Captures, from end to end.

mod capture;
mod earlier_files;
mod lost_display;
