//! Running a program, and ending all that it started. What differs between systems is in [`system`].

#![expect(missing_docs)]

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
pub mod system;

mod interrupt;
mod output;
pub mod shell;

use std::fs::File;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant, SystemTime};
use std::{env, io, thread};

pub use self::interrupt::{INTERRUPTED, heed_signals, is_interrupted};
use dacapo_format::Secrets;

pub use self::output::Printed;
use self::system::{Group, is_marked, kill_marked};

/// Every process of a test inherits this variable, even one that leaves its process group.
pub const MARK: &str = "DACAPO_TEST";
pub const POLL: Duration = Duration::from_millis(50);
/// The time between asking a program to end, and killing it.
pub const GRACE: Duration = Duration::from_secs(1);

/// A value for [`MARK`] that no other process makes. It starts with the inherited one, so an outer `mkodt` finds it too.
pub fn new_mark() -> String {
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
pub fn secrets() -> Secrets {
    Secrets::from_variables(dacapo_format::environment().into_iter())
}

/// How a program ended.
pub enum Ending<Reason> {
    /// By itself. A signal gives 128 and its number.
    Exited(u8),
    Stopped(Reason),
}

pub struct Supervisor<'a> {
    /// The value of [`MARK`], which no other test has.
    pub mark: &'a str,
    pub traces: File,
    pub secrets: Secrets,
    pub is_shown: bool,
}

impl Supervisor<'_> {
    /// `check` is given the time taken, often, and says whether there is a reason to stop.
    pub fn run<Reason>(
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
