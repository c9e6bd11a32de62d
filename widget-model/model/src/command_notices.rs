//! What a command is told as it goes on and off the top of the stack.

/// The command has started, and those that it cancelled or suspended have been told.
#[derive(Debug)]
#[non_exhaustive]
pub struct Started;

/// A shared command has started above this one.
#[derive(Debug)]
#[non_exhaustive]
pub struct Suspended;

/// The shared command above this one has ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Resumed;

/// The command has been ended from outside.
#[derive(Debug)]
#[non_exhaustive]
pub struct Cancelled;
