//! The wall clock, as the source of logical time.

use std::time::Instant;

/// Counts milliseconds, and stands still while the person pauses.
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
        let Some(since) = self.running_since else {
            return self.counted;
        };
        self.counted
            .saturating_add(since.elapsed().as_millis() as u64)
    }

    pub(crate) fn stop(&mut self) {
        self.counted = self.now();
        self.running_since = None;
    }

    pub(crate) fn resume(&mut self) {
        self.running_since.get_or_insert_with(Instant::now);
    }
}
