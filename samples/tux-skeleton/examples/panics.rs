//! A module whose cases panic, for the tests of `tux`.

use std::thread;

use dacapo_tux::{Entry, Outcome, Reply, log, verbosity};

dacapo_tux::module!(
    &[
        Entry::case(1, "Panics", |_| panic!("on purpose")),
        Entry::case(2, "Passes", |_| Outcome::Pass),
        Entry::case(3, "Its thread panics", |_| {
            let _ = thread::spawn(|| panic!("on a thread")).join();
            Outcome::Pass
        }),
    ],
    |message| {
        log(verbosity::COMMENT, format!("told {message:?}"));
        Reply::Handled
    }
);
