//! Captures, from end to end.

mod capture;
