//! The runner, from end to end.

mod faults;
mod repair;
mod reports;
mod scripts;
mod selection;
mod upkeep;
mod workspace;
