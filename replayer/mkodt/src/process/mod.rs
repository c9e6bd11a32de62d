//! Running a program, and ending all that it started. What differs between systems is in [`system`].

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
pub(crate) mod system;

use std::fs::File;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant, SystemTime};
use std::{env, io, thread};

use dacapo_format::Secrets;
pub(crate) use dacapo_results::interrupt::{INTERRUPTED, heed_signals, is_interrupted};

use self::system::{Group, is_marked, kill_marked};
use crate::output::{self, Printed};

/// Every process of a test inherits this variable, even one that leaves its process group.
pub(crate) const MARK: &str = "DACAPO_TEST";
pub(crate) const POLL: Duration = Duration::from_millis(50);
/// The time between asking a program to end, and killing it.
pub(crate) const GRACE: Duration = Duration::from_secs(1);

/// A value for [`MARK`] that no other process makes. It starts with the inherited one, so an outer `mkodt` finds it too.
pub(crate) fn new_mark() -> String {
    let since = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_nanos();
    format!(
        "{}{}-{since}:",
        env::var(MARK).unwrap_or_default(),
        std::process::id()
    )
}

/// The passwords in this process's environment.
pub(crate) fn secrets() -> Secrets {
    Secrets::from_variables(dacapo_format::environment().into_iter())
}

/// How a program ended.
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
        let ((reader, writer), (print, printed)) = (io::pipe()?, mpsc::channel());
        command
            .env(MARK, self.mark)
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer);
        let Self {
            traces,
            secrets,
            is_shown,
            ..
        } = self;
        thread::Builder::new().spawn(move || {
            print
                .send(output::drain(reader, traces, &secrets, is_shown))
                .ok()
        })?;
        let (mut group, started, mut reason) = (Group::spawn(command)?, Instant::now(), None);
        while reason.is_none() && !group.ends_within(POLL) {
            reason = check(started.elapsed());
        }
        if reason.is_some() {
            group.ask_to_end();
            let asked = Instant::now();
            while is_marked(self.mark) && asked.elapsed() < GRACE {
                thread::sleep(POLL / 5);
            }
        }
        let code = group.finish()?;
        // Looking through every process is slow, so it waits for a sign that one has got away.
        let output = printed.recv_timeout(POLL).ok();
        if output.is_none() || reason.is_some() {
            kill_marked(self.mark);
        }
        let output = output
            .or_else(|| printed.recv_timeout(10 * GRACE).ok())
            .unwrap_or_default();
        Ok((reason.map_or(Ending::Exited(code), Ending::Stopped), output))
    }
}
