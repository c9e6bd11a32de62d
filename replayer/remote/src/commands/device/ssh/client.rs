//! Running the `ssh` program, and learning what it printed.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use dacapo_process::POLL;
use dacapo_process::system::Group;

use super::control::ControlFolder;
use crate::commands::arguments::FIXED_SSH_OPTIONS;
use crate::commands::device::device_run::DeviceRun;
use crate::commands::error::{RemoteError, cannot};

/// So that a connection that has died is noticed.
const DEFAULT_OPTION: &str = "ServerAliveInterval=10";

/// What one `ssh` is run for.
#[derive(Clone, Copy)]
pub(super) enum Task {
    Connect,
    Tunnel,
    Copy,
    Relay,
    Fetch,
}

impl Task {
    /// As in "cannot connect".
    fn description(self) -> &'static str {
        match self {
            Self::Connect => "connect",
            Self::Tunnel => "tunnel the results back",
            Self::Copy => "copy the files",
            Self::Relay => "learn the secrets that a wrapper exports",
            Self::Fetch => "fetch the output",
        }
    }
}

pub(super) struct Client<'a> {
    /// Its scratch folder holds what each `ssh` prints.
    pub(super) run: &'a DeviceRun<'a>,
    pub(super) host: &'a str,
    /// With none, each `ssh` makes a connection of its own.
    pub(super) control: Option<&'a ControlFolder>,
}

impl Client<'_> {
    /// An `ssh` that shares the session's connection if it can, and runs `remote_command` if there is one.
    pub(super) fn command(&self, flags: &[&str], remote_command: Option<&str>) -> Command {
        let mut command = Command::new("ssh");
        command.args(["-T", "-S"]);
        match self.control {
            Some(control) => command.arg(control.socket()),
            None => command.arg("none"),
        };
        command.args(flags);
        if let Some(config) = &self.run.test.ssh_config {
            command.arg("-F").arg(config);
        }
        // Of two values for one option, ssh takes the first.
        for (key, value) in FIXED_SSH_OPTIONS {
            command.args(["-o", &format!("{key}={value}")]);
        }
        for option in &self.run.test.ssh_option {
            command.args(["-o", option]);
        }
        command.args(["-o", DEFAULT_OPTION]);
        command.args(["--", self.host]).args(remote_command);
        command
    }

    /// One that runs this on the other machine.
    pub(super) fn remote(&self, remote_command: &str) -> Command {
        // The forwardings of the user's configuration are taken by the first connection.
        self.command(&["-o", "ClearAllForwardings=yes"], Some(remote_command))
    }

    pub(super) fn is_dry_run(&self) -> bool {
        self.run.test.dry_run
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
            command.stderr(self.create_error_file(task)?);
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
        self.run.toolbox.show(&command);
        if self.is_dry_run() {
            return Ok(());
        }
        let mut ssh = self.spawn(task, command, input)?;
        while !ssh.ends_within(POLL) {
            if self.run.context.is_cancelled() {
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
        self.run
            .scratch
            .join(task.description())
            .with_extension("out")
    }

    /// The file that takes the task's errors, for [`failure`](Self::failure).
    pub(super) fn create_error_file(&self, task: Task) -> io::Result<File> {
        File::create(self.error_file(task))
    }

    fn error_file(&self, task: Task) -> PathBuf {
        self.run
            .scratch
            .join(task.description())
            .with_extension("err")
    }

    /// What the task has printed so far.
    pub(super) fn output(&self, task: Task) -> String {
        read_lossily(&self.output_file(task))
    }

    /// What it has said on its standard error so far.
    pub(super) fn errors(&self, task: Task) -> String {
        read_lossily(&self.error_file(task))
    }

    /// The error for a task that has failed, in ssh's own words if it had any.
    pub(super) fn failure(&self, task: Task) -> RemoteError {
        let complaint = self.errors(task);
        let words: Vec<&str> = complaint.split_whitespace().collect();
        let reason = if !words.is_empty() {
            words.join(" ")
        } else if self.run.context.is_cancelled() {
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
