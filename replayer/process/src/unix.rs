//! Processes on Unix.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fs, io, thread};

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use super::{MARK, POLL};

pub const SHELL: &str = "/bin/sh";
pub const NULL: &str = "/dev/null";
/// Between the folders of `PATH`.
pub const SEPARATOR: &str = ":";
/// This system, as `Replay_<os>` names it.
pub const NAMES: &[&str] = &[
    "unix",
    if cfg!(target_os = "macos") {
        "darwin"
    } else {
        "linux"
    },
];

/// A program and its children, which the terminal's Ctrl-C does not reach.
pub struct Group {
    leader: Child,
    exited: Receiver<()>,
}

impl Group {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let (leader, (exit, exited)) = (command.process_group(0).spawn()?, mpsc::channel());
        let (pid, mut group) = (Pid::from_child(&leader), Self { leader, exited });
        // The leader is not reaped until its group has been killed, so its number cannot pass to a stranger.
        let waiter = thread::Builder::new().spawn(move || {
            let _ = retry_on_intr(|| {
                waitid(
                    WaitId::Pid(pid),
                    WaitIdOptions::EXITED | WaitIdOptions::NOWAIT,
                )
            });
            exit.send(())
        });
        match waiter {
            Ok(_) => Ok(group),
            Err(error) => group.finish().and(Err(error)),
        }
    }

    pub fn ends_within(&mut self, time: Duration) -> bool {
        self.exited.recv_timeout(time) != Err(RecvTimeoutError::Timeout)
    }

    pub fn ask_to_end(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::TERM);
    }

    /// Kills what is left, and gives the program's code. Call it once.
    pub fn finish(&mut self) -> io::Result<u8> {
        let _ = kill_process_group(Pid::from_child(&self.leader), Signal::KILL);
        let status = self.leader.wait()?;
        Ok(status
            .code()
            .or(status.signal().map(|signal| 128 + signal))
            .unwrap_or(1) as u8)
    }
}

/// Whether a process has a [`MARK`] that starts so.
pub fn is_marked(mark: &str) -> bool {
    !marked(mark).is_empty()
}

/// Kills the processes whose [`MARK`] starts so, and any that they start meanwhile.
pub fn kill_marked(mark: &str) {
    for _ in 0..100 {
        let found = marked(mark);
        if found.is_empty() {
            return;
        }
        for pid in found {
            let _ = kill_process(pid, Signal::KILL);
        }
        thread::sleep(POLL / 10);
    }
}

fn marked(mark: &str) -> Vec<Pid> {
    let wanted = format!("{MARK}={mark}");
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    let numbered = processes.filter_map(|entry| {
        Some((
            Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?,
            entry.path(),
        ))
    });
    let has_mark = |environment: Vec<u8>| {
        environment
            .split(|byte| *byte == 0)
            .any(|variable| variable.starts_with(wanted.as_bytes()))
    };
    numbered
        .filter(|(_, folder)| fs::read(folder.join("environ")).is_ok_and(has_mark))
        .map(|(pid, _)| pid)
        .collect()
}
