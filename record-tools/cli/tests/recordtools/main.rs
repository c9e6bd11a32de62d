//! The `recordtools` command.

mod command;
mod converting;
mod editing;
mod reading;
mod safety;
mod tree;
