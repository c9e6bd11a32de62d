//! tokio, on the application's own thread and on a clock that only the record moves.

use std::time::Duration;
use std::{io, mem};

use tokio::runtime::{Builder, Runtime};

/// A spawned task may wake another, so each move of the clock is followed by so many turns.
const TURNS: usize = 3;

/// It is there for applications that use tokio, and costs the others next to nothing.
pub(super) struct Timers(Option<Runtime>);

impl Timers {
    pub(super) fn new() -> io::Result<Self> {
        let mut builder = Builder::new_current_thread();
        builder.enable_all().start_paused(true);
        let runtime = builder.build()?;
        // Any of the application's code may use tokio, so this thread stays within it for good.
        mem::forget(runtime.enter());
        Ok(Self(Some(runtime)))
    }

    fn runtime(&self) -> &Runtime {
        self.0.as_ref().expect("it is only taken by `drop`")
    }

    /// Whether the application has spawned tasks of its own that have not ended.
    pub(super) fn has_tasks(&self) -> bool {
        self.runtime().metrics().num_alive_tasks() > 0
    }

    /// Moves the clock, fires the timers that are due, and looks at the sockets. It never waits.
    pub(super) fn turn(&self, milliseconds: u64) {
        let turns = if self.has_tasks() { TURNS } else { 0 };
        self.runtime().block_on(async {
            tokio::time::advance(Duration::from_millis(milliseconds)).await;
            for _ in 0..turns {
                tokio::task::yield_now().await;
            }
        });
    }
}

impl Drop for Timers {
    fn drop(&mut self) {
        // The usual way waits for blocking work, which may never end.
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}
