//! `mkodt`, as a command and as a library.
//!
//! The tests of repair and upkeep start the sample programs. The others start no application.

mod faults;
mod library;
mod repair;
mod reports;
mod scripts;
mod selection;
mod upkeep;
mod workspace;
