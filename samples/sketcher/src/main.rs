//! A small 2D CAD program, written only against dacapo's public API.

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
mod select;
mod settings;
mod spec_tree;
mod step_tests;
mod svg;
mod tools;

type Ui = dacapo::Ui<app::Sketcher>;

fn main() -> std::process::ExitCode {
    dacapo::run(app::build)
}
