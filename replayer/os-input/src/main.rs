//! `dacapo-os-input`: plays the orders on its standard input, and leaves no key or button down.
//!
//! It is a program of its own because rdev links libX11, and reads the process-wide `DISPLAY`.
//! It knows pixels and keys, and nothing of records or widgets.

mod clicks;
mod error;
mod keys;
mod locks;
mod simulator;
mod waiting;
mod window;

use std::error::Error;
use std::io;
use std::process::{self, ExitCode};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dacapo_protocol::os_input::{HELPER, Order};

use crate::simulator::InputSimulator;

fn main() -> ExitCode {
    match serve() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{HELPER}: {error}");
            ExitCode::FAILURE
        }
    }
}

fn serve() -> Result<(), Box<dyn Error>> {
    let simulator = Arc::new(Mutex::new(InputSimulator::connect()?));
    let on_signal = Arc::clone(&simulator);
    ctrlc::set_handler(move || {
        // The lock is held until the exit, so that no further order presses a key.
        let mut simulator = lock(&on_signal);
        simulator.release_all();
        process::exit(1);
    })?;

    let played = play_orders(&simulator);
    lock(&simulator).release_all();
    played
}

/// The input ends when the application does, however it does.
fn play_orders(simulator: &Mutex<InputSimulator>) -> Result<(), Box<dyn Error>> {
    for line in io::stdin().lines() {
        let order = Order::from_line(&line?)?;
        lock(simulator).execute(order)?;
    }
    Ok(())
}

fn lock(simulator: &Mutex<InputSimulator>) -> MutexGuard<'_, InputSimulator> {
    simulator.lock().unwrap_or_else(PoisonError::into_inner)
}
