//! A small 2D CAD program, written only against dacapo's public API.
//!
//! Start at `window`, which builds the interface, and at `app`, the state that every handler is
//! lent. A handler changes that state and calls `refresh`, and each panel then shows it anew.
//! `document`, `geometry` and `history` are the drawing itself, and know nothing of the window.

mod actions;
mod app;
mod bars;
mod captions;
mod document;
mod export;
mod files;
mod geometry;
mod history;
mod icons;
mod layers;
mod options;
mod properties;
mod rename;
mod select;
mod settings;
mod spec_tree;
mod step_tests;
mod svg;
mod tool_commands;
mod tools;
mod viewer;
mod window;

fn main() -> std::process::ExitCode {
    dacapo::run(window::build)
}
