//! Calling one case's procedure, on the main thread or on several others.

use std::sync::RwLock;
use std::thread;

use dacapo_tux::{Outcome, abi, verbosity};

use super::{log, process};

/// From one thread's seed to the next. It is 2^32 over the golden ratio, which spreads them well.
const SEED_STEP: u32 = 0x9E37_79B9;
/// The number that a case is given when it runs on the main thread.
const MAIN_THREAD: u32 = 0;

/// An entry of a module's table that has a procedure.
#[derive(Clone, Copy)]
pub(super) struct Case {
    pub(super) entry: &'static abi::Entry,
    pub(super) procedure: abi::TestProc,
}

/// How a procedure ended. The worse of two is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Execution {
    pub(super) outcome: Outcome,
    pub(super) has_exception: bool,
}

impl From<Outcome> for Execution {
    fn from(outcome: Outcome) -> Self {
        Self {
            outcome,
            has_exception: false,
        }
    }
}

impl Case {
    /// How many threads it asks for, or 0 for the main thread.
    pub(super) fn thread_count(self) -> u32 {
        let mut count = 0_u32;
        let parameter = (&raw mut count).cast();
        // SAFETY: this message takes a count.
        unsafe { (self.procedure)(abi::QUERY_THREAD_COUNT, parameter, self.entry) };
        process::end_if_forked_copy();
        count
    }

    /// Of several threads, the worst result wins.
    pub(super) fn execute(self, seed: u32, thread_count: u32) -> Execution {
        if thread_count == 0 {
            return self.execute_on(MAIN_THREAD, thread_count, seed);
        }
        // Each thread waits at the gate until all have been made, so that they run together. A
        // barrier would hang them all if one could not be made.
        let gate = &RwLock::new(());
        thread::scope(|scope| {
            let closed = gate.write();
            let mut threads = Vec::new();
            for number in 1..=thread_count {
                let seed = seed.wrapping_add((number - 1).wrapping_mul(SEED_STEP));
                threads.push(thread::Builder::new().spawn_scoped(scope, move || {
                    let _passed = gate.read();
                    self.execute_on(number, thread_count, seed)
                }));
            }
            drop(closed);

            let mut worst = Execution::from(Outcome::Skip);
            for thread in threads {
                let execution = match thread.map(|thread| thread.join()) {
                    Ok(Ok(execution)) => execution,
                    _ => abort("a thread could not be started".to_owned()),
                };
                worst = worst.max(execution);
            }
            worst
        })
    }

    fn execute_on(self, thread_number: u32, thread_count: u32, seed: u32) -> Execution {
        let mut execute = abi::Execute {
            seed,
            thread_number,
            thread_count,
            exception: 0,
        };
        let parameter = (&raw mut execute).cast();
        // SAFETY: this message takes an `Execute`.
        let code = unsafe { (self.procedure)(abi::EXECUTE, parameter, self.entry) };
        process::end_if_forked_copy();
        if execute.exception != 0 {
            return Execution {
                outcome: Outcome::Abort,
                has_exception: true,
            };
        }
        match Outcome::from_code(code) {
            Some(outcome) => outcome.into(),
            None => abort(format!("the case returned {code}, which is no result")),
        }
    }
}

fn abort(cause: String) -> Execution {
    log::line(verbosity::ABORT, cause);
    Outcome::Abort.into()
}
