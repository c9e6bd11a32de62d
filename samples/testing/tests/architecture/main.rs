//! The shape of the workspace, as `docs/architecture.md` gives it.

mod circles;
mod dependencies;
mod manual;
mod one_door;
mod redactor;
mod repository;
mod widget_types;
