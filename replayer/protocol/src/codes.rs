//! The codes that a test fails with. An application's integrity checks may give others.

/// The record does not fit the application, or is damaged.
pub const RECORD: u8 = 1;
/// There is no record.
pub const NO_RECORD: u8 = 6;
/// A target is not in the recorded state, or cannot take the input.
pub const STATE: u8 = 10;
/// A checkpoint or a baseline differs.
pub const DIFFERENT: u8 = 20;
/// The test ran past `max_time`.
pub const TIMEOUT: u8 = 99;
/// A session is still open at the end.
pub const SESSION: u8 = 100;
/// The application panicked, or died.
pub const PANIC: u8 = 101;
/// The run was stopped by a signal. A shell gives the same for Ctrl-C.
pub const INTERRUPTED: u8 = 130;
