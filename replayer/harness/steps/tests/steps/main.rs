//! Step tests, from end to end.

mod own_loop;
mod step_tests;
