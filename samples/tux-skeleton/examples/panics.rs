//! A module whose cases panic, for the tests of `tux`.

use std::{panic, thread};

use dacapo_tux::{Entry, Message, Outcome, Reply, Run, allow_thread_panics, log, verbosity};

dacapo_tux::module!(
    &[
        Entry::case(1, "Panics", |_| panic!("on purpose")),
        Entry::case(2, "Passes", |_| Outcome::Pass),
        Entry::case(3, "Allows its thread to panic", allows_panic),
        Entry::case(4, "Its thread panics", |_| panic_on_thread()),
        Entry::case(5, "Its threads' threads panic", |_| panic_on_thread()).with_threads(2),
        Entry::case(6, "Catches its panic", catches_panic).with_threads(2),
        Entry::case(7, "A thread panics after it", |_| Outcome::Pass),
    ],
    |message| {
        log(verbosity::COMMENT, format!("told {message:?}"));
        if matches!(message, Message::EndTest(7, _)) {
            panic_on_thread();
        }
        Reply::Handled
    }
);

fn panic_on_thread() -> Outcome {
    let _ = thread::spawn(|| panic!("on a thread")).join();
    Outcome::Pass
}

fn allows_panic(_: &Run) -> Outcome {
    allow_thread_panics();
    panic_on_thread()
}

fn catches_panic(_: &Run) -> Outcome {
    let _ = panic::catch_unwind(|| panic!("to be caught"));
    Outcome::Pass
}
