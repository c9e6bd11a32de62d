//! The runner, on scripts that start no application.

#[path = "mkodt/faults.rs"]
mod faults;
#[path = "mkodt/reports.rs"]
mod reports;
#[path = "mkodt/scripts.rs"]
mod scripts;
#[path = "mkodt/selection.rs"]
mod selection;
#[path = "mkodt/workspace.rs"]
mod workspace;
