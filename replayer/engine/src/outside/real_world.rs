//! Waiting for a real answer or item, under `--live`.

use std::thread;
use std::time::{Duration, Instant};

use dacapo_outside::{Arrival, Outside, Ticket};

const POLL: Duration = Duration::from_millis(1);
/// An item may take so much longer than the whole capture had taken until it came.
const ITEM_GRACE: Duration = Duration::from_secs(5);

/// Waits as long as it takes. The test's time limit ends a call that never returns.
pub(super) fn answer(outside: &Outside, ticket: Ticket) -> Arrival {
    loop {
        if let Some(arrival) = outside.receive_for(ticket) {
            return arrival;
        }
        thread::sleep(POLL);
    }
}

/// `recorded` is the time of the item's step, in milliseconds. The error is how long it waited.
pub(super) fn item(outside: &Outside, ticket: Ticket, recorded: u64) -> Result<Arrival, Duration> {
    let patience = Duration::from_millis(recorded).saturating_add(ITEM_GRACE);
    let started = Instant::now();
    loop {
        if let Some(arrival) = outside.receive_for(ticket) {
            return Ok(arrival);
        }
        if started.elapsed() >= patience {
            return Err(patience);
        }
        thread::sleep(POLL);
    }
}
