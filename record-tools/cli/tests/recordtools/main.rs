//! The `recordtools` command.

mod answers;
mod command;
mod converting;
mod editing;
mod reading;
mod safety;
mod steps;
mod tree;
