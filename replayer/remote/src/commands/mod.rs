//! The commands `listen`, `serve` and `device test`, for a program to add to its command line.
//!
//! `listen` takes results over TCP from any application. `device` starts one, on this machine,
//! over ssh or on a device, and listens for as long as it runs. `serve` gives orders to Tux clients.

mod arguments;
mod context;
mod device;
mod error;
mod listen;
mod places;
mod serve;

use dacapo_process::{Cancellation, INTERRUPTED};
use dacapo_report::files::Reports;
use dacapo_report::say_error;

pub use self::arguments::{
    DeviceCommand, DeviceTestArguments, ListenArguments, RemoteCommand, ServeArguments,
};
use self::context::Context;
pub use self::device::inherited_filter_warning;
use self::error::RemoteError;
use crate::sender::Sender;

const SET_UP_ERROR: u8 = 1;

/// Carries out a command, and gives its exit code. Warnings and errors begin with `program`.
pub fn run(command: &RemoteCommand, program: &str, cancellation: &Cancellation) -> u8 {
    let context = Context {
        program,
        cancellation,
    };
    if let RemoteCommand::Device(DeviceCommand::Test(arguments)) = command
        && arguments.dry_run
    {
        let rehearsed = device::rehearse(arguments, context);
        return rehearsed.map_or_else(|error| fail(program, &error), |()| 0);
    }
    let ran = match command {
        RemoteCommand::Listen(arguments) => listen::run(arguments, context),
        RemoteCommand::Serve(arguments) => serve::run(arguments, context),
        RemoteCommand::Device(DeviceCommand::Test(arguments)) => device::run(arguments, context),
    };
    let ran = match ran {
        Ok(collector) => collector.conclude(),
        Err(error) => {
            // The last run's reports must not pass for those of one that could not start.
            let options = command.listener();
            let reports = listen::destinations(&options.results_directory, options);
            Reports::void(&reports, program, &error);
            Err(error)
        }
    };
    let code = ran.unwrap_or_else(|error| fail(program, &error));
    // A signal that comes after the reports of a pass are written changes nothing.
    if code != 0 && cancellation.is_cancelled() {
        INTERRUPTED
    } else {
        code
    }
}

fn fail(program: &str, error: &RemoteError) -> u8 {
    say_error!("{program}: {error}");
    Sender::tell_script_of_error(program, error);
    SET_UP_ERROR
}
