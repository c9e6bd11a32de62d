//! Saying why an application stands still, when a task of its blocks instead of awaiting.
//!
//! On iced's own executor that holds up one worker. Here it holds up everything.

use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use dacapo_store::say_error;

const PATIENCE: Duration = Duration::from_secs(3);

/// It goes up as each poll starts and as it ends, so it is odd during one.
static POLLS: AtomicU64 = AtomicU64::new(0);

pub(super) fn watching<R>(poll: impl FnOnce() -> R) -> R {
    POLLS.fetch_add(1, Ordering::Relaxed);
    let result = poll();
    POLLS.fetch_add(1, Ordering::Relaxed);
    result
}

/// Starts a thread that tells of the first poll that takes long.
pub(crate) fn start() {
    thread::spawn(|| {
        loop {
            let before = POLLS.load(Ordering::Relaxed);
            thread::sleep(PATIENCE);
            if before % 2 == 1 && POLLS.load(Ordering::Relaxed) == before {
                break;
            }
        }
        say_error!(
            "dacapo: a task or a subscription blocks its thread, and the application stands still \
             until it returns; have it await, or move its work to a thread"
        );
    });
}
