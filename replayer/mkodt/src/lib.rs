//! The runner behind the `mkodt` command, and its door for `cargo test`: see [`cargo_test`].

mod arguments;
mod cargo;
mod cases;
mod command;
mod console;
mod display;
mod history;
mod init;
mod launch;
mod params;
mod reports;
mod runner;
mod script;
mod selection;
mod shards;
mod tracing;
mod upkeep;
mod verdict;
mod workspace;

pub use cargo::cargo_test;
#[doc(hidden)]
pub use command::main;
