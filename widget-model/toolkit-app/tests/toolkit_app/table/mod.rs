//! The table: its inputs on every route, and its effects.

mod digests;
mod fixture;
mod inputs;
mod real_window;
