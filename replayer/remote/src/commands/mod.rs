//! The commands `listen` and `device test`, for a program to add to its command line.
//!
//! `listen` takes results over TCP from any application. `device` starts one, on this machine or
//! over ssh, and listens for as long as it runs.

mod arguments;
mod context;
mod device;
mod error;
mod listen;

use dacapo_process::{Cancellation, INTERRUPTED};

pub use self::arguments::{DeviceCommand, DeviceTestArguments, ListenArguments, RemoteCommand};
use self::context::Context;

const SET_UP_ERROR: u8 = 1;

/// Carries out a command, and gives its exit code. Warnings and errors begin with `program`.
pub fn run(command: &RemoteCommand, program: &str, cancellation: &Cancellation) -> u8 {
    let context = Context {
        program,
        cancellation,
    };
    let ran = match command {
        RemoteCommand::Listen(arguments) => listen::run(arguments, context),
        RemoteCommand::Device(DeviceCommand::Test(arguments)) => device::run(arguments, context),
    };
    let code = ran.unwrap_or_else(|error| {
        eprintln!("{program}: {error}");
        SET_UP_ERROR
    });
    if cancellation.is_cancelled() {
        INTERRUPTED
    } else {
        code
    }
}
