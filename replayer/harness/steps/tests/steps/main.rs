//! Step tests, from end to end.

mod step_tests;
