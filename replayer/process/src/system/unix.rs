//! Processes on Unix.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fs, io, thread};

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use crate::mark::MARK;

/// The shell that runs scripts.
pub const SHELL: &str = "/bin/sh";
/// The file that takes anything, and keeps nothing.
pub const NULL: &str = "/dev/null";
/// Between the folders of `PATH`.
pub const SEPARATOR: &str = ":";
/// This system, as `Replay_<os>` names it.
pub const NAMES: &[&str] = if cfg!(target_os = "macos") {
    &["unix", "darwin"]
} else {
    &["unix", "linux"]
};

/// As in a shell, a program that a signal ended has this code plus the signal's number.
const SIGNAL_CODE_BASE: i32 = 128;
/// A process that cannot be killed is given up after so many tries.
const KILL_ROUNDS: usize = 100;
const KILL_PAUSE: Duration = Duration::from_millis(5);

/// A program and its children, which the terminal's Ctrl-C does not reach.
pub struct Group {
    leader: Child,
    exited: Receiver<()>,
}

impl Group {
    /// Starts the program.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let leader = command.process_group(0).spawn()?;
        let pid = Pid::from_child(&leader);
        let (sender, exited) = mpsc::channel();
        let mut group = Self { leader, exited };

        let waiter = thread::Builder::new().spawn(move || {
            // The leader is not reaped until its group has been killed, so its number cannot pass
            // to a stranger.
            let without_reaping = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
            let _ = retry_on_intr(|| waitid(WaitId::Pid(pid), without_reaping));
            let _ = sender.send(());
        });
        if let Err(error) = waiter {
            group.finish()?;
            return Err(error);
        }
        Ok(group)
    }

    /// Waits for the program's end, for so long at most, and says whether it has come.
    pub fn ends_within(&mut self, time: Duration) -> bool {
        // Once the message has been taken the channel is closed, which says the same.
        self.exited.recv_timeout(time) != Err(RecvTimeoutError::Timeout)
    }

    /// Sends SIGTERM to them all.
    pub fn ask_to_end(&mut self) {
        self.signal(Signal::TERM);
    }

    /// Kills what is left, and gives the program's code. Call it once.
    pub fn finish(&mut self) -> io::Result<u8> {
        self.signal(Signal::KILL);
        self.leader.wait().map(exit_code)
    }

    fn signal(&self, signal: Signal) {
        // It fails if they have all ended, which is what was wanted.
        let _ = kill_process_group(Pid::from_child(&self.leader), signal);
    }
}

fn exit_code(status: ExitStatus) -> u8 {
    let code = match status.signal() {
        Some(signal) => SIGNAL_CODE_BASE + signal,
        None => status.code().unwrap_or(1),
    };
    code as u8
}

/// Whether a process has a [`MARK`] that starts so.
pub fn is_marked(mark: &str) -> bool {
    !marked(mark).is_empty()
}

/// Kills the processes whose [`MARK`] starts so, and any that they start meanwhile.
pub fn kill_marked(mark: &str) {
    for _ in 0..KILL_ROUNDS {
        let found = marked(mark);
        if found.is_empty() {
            return;
        }
        for pid in found {
            let _ = kill_process(pid, Signal::KILL);
        }
        thread::sleep(KILL_PAUSE);
    }
}

/// On a system with no `/proc`, it finds none.
fn marked(mark: &str) -> Vec<Pid> {
    let Ok(entries) = fs::read_dir("/proc") else {
        return Vec::new();
    };
    let assignment = format!("{MARK}={mark}");
    let mut found = Vec::new();
    for entry in entries.flatten() {
        if let Some(pid) = pid_of(&entry)
            && has_variable(&entry.path(), &assignment)
        {
            found.push(pid);
        }
    }
    found
}

fn pid_of(entry: &fs::DirEntry) -> Option<Pid> {
    let number = entry.file_name().to_str()?.parse().ok()?;
    Pid::from_raw(number)
}

/// Whether the environment of the process with this folder has a `NAME=value` that starts so.
fn has_variable(process_folder: &Path, start: &str) -> bool {
    let Ok(environment) = fs::read(process_folder.join("environ")) else {
        return false;
    };
    environment
        .split(|byte| *byte == 0)
        .any(|variable| variable.starts_with(start.as_bytes()))
}
