//! `dacapo-os-input`: obeys the orders on its standard input, and leaves no key or button down.
//!
//! It is a program of its own because rdev links libX11, and reads the process-wide `DISPLAY`.

mod hand;
mod keys;

use std::error::Error;
use std::io;
use std::process::{self, ExitCode};
use std::sync::{Arc, Mutex, PoisonError};

use dacapo_protocol::os_input::{HELPER, Order};
use hand::Hand;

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
    let hand = Arc::new(Mutex::new(Hand::connect()?));
    let shared = hand.clone();
    ctrlc::set_handler(move || {
        let mut hand = shared.lock().unwrap_or_else(PoisonError::into_inner);
        hand.let_go();
        process::exit(1);
    })?;
    let lock = || hand.lock().unwrap_or_else(PoisonError::into_inner);
    // The input ends when the application does, however it does.
    let served = io::stdin()
        .lines()
        .try_for_each(|line| lock().obey(&Order::from_line(&line?)?));
    lock().let_go();
    served
}
