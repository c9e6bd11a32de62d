//! Captures, from end to end.

mod bar_process;
mod capture;
mod earlier_files;
mod lost_display;
