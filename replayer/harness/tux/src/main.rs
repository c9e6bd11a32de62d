//! `tux`: runs the test cases of shared libraries.

mod arguments;
mod command;
mod host;
mod kato;
#[expect(unsafe_code)]
mod module;
mod plan;
mod runner;
mod stop;
mod worker;

fn main() -> std::process::ExitCode {
    command::main().into()
}
