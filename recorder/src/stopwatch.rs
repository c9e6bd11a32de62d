//! The wall clock, as the source of logical time.

use std::time::Instant;

pub(crate) struct Stopwatch {
    /// The milliseconds counted before it last started.
    counted: u64,
    running_since: Option<Instant>,
}

impl Stopwatch {
    pub(crate) fn starting_at(milliseconds: u64) -> Self {
        Self {
            counted: milliseconds,
            running_since: Some(Instant::now()),
        }
    }

    pub(crate) fn now(&self) -> u64 {
        self.counted.saturating_add(
            self.running_since
                .map_or(0, |since| since.elapsed().as_millis() as u64),
        )
    }

    pub(crate) fn set_running(&mut self, is_running: bool) {
        if is_running != self.running_since.is_some() {
            (self.counted, self.running_since) = (self.now(), is_running.then(Instant::now));
        }
    }
}
