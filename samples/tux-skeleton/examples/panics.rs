//! A module whose first case panics, for the tests of `tux`.

use dacapo_tux::{Entry, Outcome, Reply, log, verbosity};

dacapo_tux::module!(
    &[
        Entry::case(1, "Panics", |_| panic!("on purpose")),
        Entry::case(2, "Passes", |_| Outcome::Pass)
    ],
    |message| {
        log(verbosity::COMMENT, format!("told {message:?}"));
        Reply::Handled
    }
);
