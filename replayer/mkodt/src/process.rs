//! Running a test's shell, and ending all that it started.

use std::fs::{self, File};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use dacapo_format::Secrets;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid};

use crate::output::{self, Printed};

/// Every process of a test inherits this variable, even one that leaves its process group.
pub(crate) const MARK: &str = "DACAPO_TEST";
const POLL: Duration = Duration::from_millis(50);
/// The time between SIGTERM and SIGKILL.
const GRACE: Duration = Duration::from_secs(1);

/// How the shell ended.
pub(crate) enum Ending<Reason> {
    /// By itself. A signal gives 128 and its number.
    Exited(u8),
    Stopped(Reason),
}

pub(crate) struct Supervisor<'a> {
    /// The value of [`MARK`], which no other test has.
    pub(crate) mark: &'a str,
    pub(crate) traces: File,
    pub(crate) secrets: Secrets,
    pub(crate) is_shown: bool,
}

impl Supervisor<'_> {
    /// `check` is given the time taken, often, and says whether there is a reason to stop.
    pub(crate) fn run<Reason>(
        self,
        mut command: Command,
        check: impl Fn(Duration) -> Option<Reason>,
    ) -> io::Result<(Ending<Reason>, Printed)> {
        let (reader, writer) = io::pipe()?;
        command.env(MARK, self.mark).stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).process_group(0);
        let ((exit, exited), (print, printed)) = (mpsc::channel(), mpsc::channel());
        let Self { traces, secrets, is_shown, .. } = self;
        thread::Builder::new().spawn(move || print.send(output::drain(reader, traces, &secrets, is_shown)).ok())?;
        let (mut child, started) = (command.spawn()?, Instant::now());
        drop(command);
        let leader = Pid::from_child(&child);
        // The leader is not reaped until its group has been killed, so its number cannot pass to a stranger.
        let waiter = thread::Builder::new().spawn(move || {
            while waitid(WaitId::Pid(leader), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)
                .is_err_and(|error| error == rustix::io::Errno::INTR)
            {}
            exit.send(())
        });
        let mut reason = None;
        while reason.is_none() && exited.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            reason = check(started.elapsed());
        }
        if reason.is_some() {
            let _ = kill_process_group(leader, Signal::TERM);
            let asked = Instant::now();
            while !marked(self.mark).is_empty() && asked.elapsed() < GRACE {
                thread::sleep(POLL / 5);
            }
        }
        let _ = kill_process_group(leader, Signal::KILL);
        let status = child.wait()?;
        waiter?;
        // Looking through every process is slow, so it waits for a sign that one has got away.
        let output = printed.recv_timeout(POLL).ok();
        if output.is_none() || reason.is_some() {
            kill_marked(self.mark);
        }
        let output = output.or_else(|| printed.recv_timeout(10 * GRACE).ok()).unwrap_or_default();
        let code = status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8;
        Ok((reason.map_or(Ending::Exited(code), Ending::Stopped), output))
    }
}

/// Kills the processes whose [`MARK`] starts so, and any that they start meanwhile.
pub(crate) fn kill_marked(mark: &str) {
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
    let numbered =
        processes.filter_map(|entry| Some((Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?, entry.path())));
    let has_mark = |environment: Vec<u8>| {
        environment.split(|byte| *byte == 0).any(|variable| variable.starts_with(wanted.as_bytes()))
    };
    numbered.filter(|(_, folder)| fs::read(folder.join("environ")).is_ok_and(has_mark)).map(|(pid, _)| pid).collect()
}
