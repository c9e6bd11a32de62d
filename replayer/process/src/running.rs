//! A program that has been started, with its children.

use std::io;
use std::time::Duration;

use crate::system::Group;

/// What a [`Supervisor`](crate::Supervisor) needs of a program, however it was started.
pub trait Running {
    /// Waits for the program's end, for so long at most, and says whether it has come.
    fn ends_within(&mut self, time: Duration) -> bool;

    /// Asks them all to end.
    fn ask_to_end(&mut self);

    /// Kills what is left, and gives the program's code. Call it once.
    fn finish(&mut self) -> io::Result<u8>;
}

impl Running for Group {
    fn ends_within(&mut self, time: Duration) -> bool {
        Group::ends_within(self, time)
    }

    fn ask_to_end(&mut self) {
        Group::ask_to_end(self);
    }

    fn finish(&mut self) -> io::Result<u8> {
        Group::finish(self)
    }
}
