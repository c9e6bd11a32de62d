//! `recordtools`: checks and converts records.

mod arguments;
mod convert;

use std::process::ExitCode;

use arguments::Arguments;

fn main() -> ExitCode {
    let arguments = Arguments::from_command_line();
    let done = match (&arguments.import, &arguments.destination) {
        (Some(xml), Some(destination)) => convert::import(xml, destination, arguments.in_place),
        _ => convert::check(arguments.source()),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("recordtools: {error}");
            ExitCode::FAILURE
        }
    }
}
