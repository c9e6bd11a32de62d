//! Processes on Windows. No process can leave a job object, so marks are not needed.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{io, thread};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

use super::POLL;

/// That of Git for Windows, or of MSYS2.
pub const SHELL: &str = "sh";
pub const NULL: &str = "nul";
/// Between the folders of `PATH`.
pub const SEPARATOR: &str = ";";
/// This system, as `Replay_<os>` names it.
pub const NAMES: &[&str] = &["windows_nt"];

/// A program and its children.
pub struct Group(Box<dyn ChildWrapper>);

impl Group {
    pub fn spawn(command: Command) -> io::Result<Self> {
        CommandWrap::from(command).wrap(JobObject).spawn().map(Self)
    }

    pub fn ends_within(&mut self, time: Duration) -> bool {
        let started = Instant::now();
        while matches!(self.0.inner_mut().try_wait(), Ok(None)) {
            if started.elapsed() >= time {
                return false;
            }
            thread::sleep(POLL / 25);
        }
        true
    }

    /// Windows has no gentler way.
    pub fn ask_to_end(&mut self) {
        let _ = self.0.start_kill();
    }

    /// Kills what is left, and gives the program's code. Call it once.
    pub fn finish(&mut self) -> io::Result<u8> {
        self.ask_to_end();
        Ok(self
            .0
            .wait()?
            .code()
            .and_then(|code| code.try_into().ok())
            .unwrap_or(u8::MAX))
    }
}

pub fn is_marked(_: &str) -> bool {
    false
}

pub fn kill_marked(_: &str) {}
