//! Processes on Windows. No process can leave a job object, so marks are not needed.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{io, thread};

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

/// A shell of another maker, such as that of Git for Windows.
pub const SHELL: &str = "sh";
/// The file that takes anything, and keeps nothing.
pub const NULL: &str = "nul";
/// Between the folders of `PATH`.
pub const SEPARATOR: &str = ";";
/// This system, as `Replay_<os>` names it.
pub const NAMES: &[&str] = &["windows_nt"];

const EXIT_POLL: Duration = Duration::from_millis(2);

/// A program and its children.
pub struct Group(Box<dyn ChildWrapper>);

impl Group {
    /// Starts the program.
    pub fn spawn(command: Command) -> io::Result<Self> {
        CommandWrap::from(command).wrap(JobObject).spawn().map(Self)
    }

    /// Waits for the program's end, for so long at most, and says whether it has come.
    pub fn ends_within(&mut self, time: Duration) -> bool {
        let started = Instant::now();
        while matches!(self.0.inner_mut().try_wait(), Ok(None)) {
            if started.elapsed() >= time {
                return false;
            }
            thread::sleep(EXIT_POLL);
        }
        true
    }

    /// Kills them all, as Windows has no gentler way.
    pub fn ask_to_end(&mut self) {
        let _ = self.0.start_kill();
    }

    /// Kills what is left, and gives the program's code. Call it once.
    pub fn finish(&mut self) -> io::Result<u8> {
        self.ask_to_end();
        let status = self.0.wait()?;
        // A code has 32 bits here, and one that does not fit must not pass for success.
        let code = status.code().and_then(|code| u8::try_from(code).ok());
        Ok(code.unwrap_or(u8::MAX))
    }
}

/// Never, as no process outlives its [`Group`].
pub fn is_marked(_mark: &str) -> bool {
    false
}

/// Does nothing, as no process outlives its [`Group`].
pub fn kill_marked(_mark: &str) {}
