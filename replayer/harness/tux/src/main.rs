//! `tux`: runs the test cases of shared libraries.
//!
//! The `command` turns its arguments into a `plan`, which it hands to `list` or to a `session`.
//! There the `runner` takes each case in turn, through a `host` for each `module`. A host keeps its
//! module in this process or in a `worker`, and loads it again after a crash. The `results` make
//! the summary, the report and the exit code. Under `-e`, they reach a parent process in a
//! `journal`. If `-t` has reached a server, the `client` drives the runner as that one orders.
//!
//! `tux` knows nothing of records or widgets. All its unsafe code is in `module`.

mod arguments;
mod client;
mod command;
mod error;
mod host;
mod journal;
mod kato;
mod list;
#[expect(unsafe_code)]
mod module;
mod new_module;
mod plan;
mod results;
mod runner;
mod salvage;
mod server_link;
mod session;
mod stop;
mod worker;

fn main() -> std::process::ExitCode {
    command::main().into()
}
