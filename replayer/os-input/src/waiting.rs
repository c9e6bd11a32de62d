//! Waiting for the X server or the window manager.

use std::thread;
use std::time::{Duration, Instant};

use crate::error::InputError;

const TIMEOUT: Duration = Duration::from_secs(20);
const POLL: Duration = Duration::from_millis(2);

/// Asks again and again until the answer is yes. `failure` is the error if it never is.
pub(crate) fn wait_until(
    failure: InputError,
    mut is_so: impl FnMut() -> Result<bool, InputError>,
) -> Result<(), InputError> {
    let started = Instant::now();
    while !is_so()? {
        if started.elapsed() > TIMEOUT {
            return Err(failure);
        }
        thread::sleep(POLL);
    }
    Ok(())
}
