//! Running the `ssh` program, and learning what it printed.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use dacapo_process::POLL;
use dacapo_process::system::Group;

use crate::commands::arguments::DeviceTestArguments;
use crate::commands::context::Context;
use crate::commands::error::{RemoteError, cannot};

/// What the session depends on, whatever the user's own configuration says.
const FIXED_OPTIONS: [&str; 4] = [
    "BatchMode=yes",
    "ControlMaster=no",
    "ControlPersist=no",
    "RemoteCommand=none",
];
/// So that a connection that has died is noticed.
const DEFAULT_OPTION: &str = "ServerAliveInterval=10";

/// What one `ssh` is run for.
#[derive(Clone, Copy)]
pub(super) enum Task {
    Connect,
    Tunnel,
    Copy,
    Fetch,
}

impl Task {
    /// As in "cannot connect".
    fn description(self) -> &'static str {
        match self {
            Self::Connect => "connect",
            Self::Tunnel => "tunnel the results back",
            Self::Copy => "copy the files",
            Self::Fetch => "fetch the output",
        }
    }
}

pub(super) struct Client<'a> {
    pub(super) test: &'a DeviceTestArguments,
    pub(super) host: &'a str,
    /// Holds the control socket, and what each `ssh` prints.
    pub(super) scratch: &'a Path,
    pub(super) context: Context<'a>,
}

impl Client<'_> {
    /// An `ssh` that shares the session's connection, and runs `remote_command` if there is one.
    pub(super) fn command(&self, flags: &[&str], remote_command: Option<&str>) -> Command {
        // In a socket's path, ssh expands what follows a `%`.
        let control_socket = self.scratch.join("control");
        let control_socket = control_socket.to_string_lossy().replace('%', "%%");

        let mut command = Command::new("ssh");
        command.args(["-T", "-S", &control_socket]).args(flags);
        if let Some(config) = &self.test.ssh_config {
            command.arg("-F").arg(config);
        }
        // Of two values for one option, ssh takes the first.
        for option in FIXED_OPTIONS {
            command.args(["-o", option]);
        }
        for option in &self.test.ssh_option {
            command.args(["-o", option]);
        }
        command.args(["-o", DEFAULT_OPTION]);
        command.args(["--", self.host]).args(remote_command);
        command
    }

    pub(super) fn spawn(
        &self,
        task: Task,
        mut command: Command,
        input: impl Into<Stdio>,
    ) -> Result<Group, RemoteError> {
        let spawn = || -> io::Result<Group> {
            command.stdin(input);
            command.stdout(File::create(self.output_file(task))?);
            command.stderr(File::create(self.error_file(task))?);
            Group::spawn(command)
        };
        spawn().map_err(cannot("run", "ssh"))
    }

    /// Runs to the end, unless the command is cancelled first.
    pub(super) fn run(
        &self,
        task: Task,
        command: Command,
        input: impl Into<Stdio>,
    ) -> Result<(), RemoteError> {
        let mut ssh = self.spawn(task, command, input)?;
        while !ssh.ends_within(POLL) {
            if self.context.is_cancelled() {
                break;
            }
        }
        match ssh.finish() {
            Ok(0) => Ok(()),
            _ => Err(self.failure(task)),
        }
    }

    /// The file that takes the task's standard output.
    pub(super) fn output_file(&self, task: Task) -> PathBuf {
        self.scratch.join(task.description()).with_extension("out")
    }

    fn error_file(&self, task: Task) -> PathBuf {
        self.scratch.join(task.description()).with_extension("err")
    }

    /// What the task has printed so far.
    pub(super) fn output(&self, task: Task) -> String {
        read_lossily(&self.output_file(task))
    }

    /// The error for a task that has failed, in ssh's own words if it had any.
    pub(super) fn failure(&self, task: Task) -> RemoteError {
        let complaint = read_lossily(&self.error_file(task));
        let words: Vec<&str> = complaint.split_whitespace().collect();
        let reason = if !words.is_empty() {
            words.join(" ")
        } else if self.context.is_cancelled() {
            "it was interrupted".to_owned()
        } else {
            "ssh got no answer".to_owned()
        };
        RemoteError::Ssh {
            task: task.description(),
            host: self.host.to_owned(),
            reason,
        }
    }
}

fn read_lossily(path: &Path) -> String {
    let bytes = fs::read(path).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}
