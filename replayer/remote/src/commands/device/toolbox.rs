//! Running a platform's own programs, such as `adb`: shown, timed, and ended by Ctrl-C.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use dacapo_process::shell::quoted;
use dacapo_report::say;

use crate::commands::arguments::DeviceTestArguments;
use crate::commands::context::Context;
use crate::commands::error::RemoteError;

const EXIT_POLL: Duration = Duration::from_millis(5);
/// A short `--connection-timeout` is for the application, and must not cut a tool short.
const SHORTEST_LIMIT: Duration = Duration::from_secs(120);
#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

#[derive(Clone, Copy)]
pub(super) struct Toolbox<'a> {
    test: &'a DeviceTestArguments,
    context: Context<'a>,
    is_uninterruptible: bool,
}

/// What a tool has printed.
#[derive(Default)]
pub(super) struct Reply {
    pub(super) output: String,
    pub(super) errors: String,
}

impl Reply {
    /// Both streams, on one line.
    pub(super) fn words(&self) -> String {
        let words = self.output.split_whitespace();
        Vec::from_iter(words.chain(self.errors.split_whitespace())).join(" ")
    }
}

/// An error that names the first of these programs that is not on the `PATH`.
pub(super) fn require(tools: &[&'static str]) -> Result<(), RemoteError> {
    let path = env::var_os("PATH").unwrap_or_default();
    for tool in tools {
        let file = format!("{tool}{}", env::consts::EXE_SUFFIX);
        if !env::split_paths(&path).any(|folder| folder.join(&file).is_file()) {
            return Err(RemoteError::MissingTool(tool));
        }
    }
    Ok(())
}

/// The error of a task that has failed. `task` goes after "cannot".
pub(super) fn failure(task: &'static str, reason: impl Into<String>) -> RemoteError {
    let reason = reason.into();
    RemoteError::Device { task, reason }
}

impl<'a> Toolbox<'a> {
    pub(super) fn new(test: &'a DeviceTestArguments, context: Context<'a>) -> Self {
        Self {
            test,
            context,
            is_uninterruptible: false,
        }
    }

    /// One whose programs run even after Ctrl-C.
    pub(super) fn uninterruptible(self) -> Self {
        Self {
            is_uninterruptible: true,
            ..self
        }
    }

    /// Prints a command, under `--verbose` or `--dry-run`, as a POSIX shell would take it.
    pub(super) fn show(self, command: &Command) {
        if !self.test.verbose && !self.test.dry_run {
            return;
        }
        let word = |word: &OsStr| quoted(&word.to_string_lossy());
        let assignments = command.get_envs();
        let assignment = |(name, value): (&OsStr, Option<&OsStr>)| {
            Some(format!("{}={}", word(name), word(value?)))
        };
        let mut words: Vec<String> = assignments.filter_map(assignment).collect();
        words.push(word(command.get_program()));
        words.extend(command.get_args().map(word));
        say(&format!("+ {}", words.join(" ")));
    }

    /// An error unless it exits with 0.
    pub(super) fn run(self, task: &'static str, command: Command) -> Result<(), RemoteError> {
        self.ask(task, command, "").map(drop)
    }

    /// The same, with what it has printed. A dry run goes on as if that were `assumed`.
    pub(super) fn ask(
        self,
        task: &'static str,
        command: Command,
        assumed: &str,
    ) -> Result<Reply, RemoteError> {
        self.show(&command);
        if self.test.dry_run {
            let output = assumed.to_owned();
            return Ok(Reply {
                output,
                ..Reply::default()
            });
        }
        let program = command.get_program().display().to_string();
        match self.execute(command) {
            Ok((true, reply)) => Ok(reply),
            Ok((false, reply)) => Err(failure(
                task,
                format!("{program} failed: {}", reply.words()),
            )),
            Err(error) => Err(failure(task, format!("{program}: {error}"))),
        }
    }

    /// Says whether it has succeeded. What it leaves running stays, as adb's server must. That may
    /// hold its output open, which therefore goes to files and not to pipes.
    fn execute(self, mut command: Command) -> io::Result<(bool, Reply)> {
        let limit = self.test.listener.connection_timeout.max(SHORTEST_LIMIT);
        let is_interrupted = || !self.is_uninterruptible && self.context.is_cancelled();
        if is_interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
        command.stdin(Stdio::null());
        command.stdout(output.try_clone()?);
        command.stderr(errors.try_clone()?);
        // The terminal's Ctrl-C must not end a cleanup.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            CREATE_NEW_PROCESS_GROUP,
        );
        let mut child = command.spawn()?;

        let started = Instant::now();
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break status;
            }
            if is_interrupted() || started.elapsed() > limit {
                child.kill()?;
                child.wait()?;
                if is_interrupted() {
                    return Err(io::ErrorKind::Interrupted.into());
                }
                let reason = format!("no end within {} s (--connection-timeout)", limit.as_secs());
                return Err(io::Error::other(reason));
            }
            thread::sleep(EXIT_POLL);
        };
        let reply = Reply {
            output: text_of(output)?,
            errors: text_of(errors)?,
        };
        Ok((status.success(), reply))
    }
}

fn text_of(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
