//! An executable file on this machine: one of its own, or one for Windows under Wine.

use std::ffi::OsString;
use std::path::{Path, PathBuf, absolute};
use std::process::{Command, Stdio};
use std::time::Duration;

use dacapo_protocol::variables;
use dacapo_store::redact::Inbox;

use super::device_run::DeviceRun;
use super::environment::{autorun_variables, folders_here};
use super::launch::Launch;
use super::phases::Device;
use super::toolbox::failure;
use crate::commands::error::{RemoteError, cannot};

/// Takes the application's secrets. It is beside the application's folder, which is its own to empty.
const INBOX_FILE: &str = "secrets";

pub(super) struct Local;

impl Device for Local {
    fn tools(&self) -> &'static [&'static str] {
        &[]
    }

    fn prepare(&mut self, _: &DeviceRun<'_>) -> Result<(), RemoteError> {
        Ok(())
    }

    fn launch(&mut self, run: &DeviceRun<'_>) -> Result<Option<Launch>, RemoteError> {
        launch_here(Command::new(whole_path(run.test.app())?), run).map(Some)
    }

    /// Its processes have been ended by whoever started it.
    fn clean_up(&mut self, _: &DeviceRun<'_>) -> Vec<RemoteError> {
        Vec::new()
    }
}

#[derive(Default)]
pub(super) struct Wine {
    /// Each folder's variable, with its path as Windows spells it.
    folders: Vec<(&'static str, OsString)>,
}

impl Device for Wine {
    fn tools(&self) -> &'static [&'static str] {
        &["wine"]
    }

    /// This also starts Wine's server, which others may share, apart from the processes that we end.
    fn prepare(&mut self, run: &DeviceRun<'_>) -> Result<(), RemoteError> {
        const TASK: &str = "name the folders for Wine";
        let (variables, paths): (Vec<_>, Vec<_>) = folders_here(run)?.into_iter().unzip();
        let mut command = Command::new("wine");
        command.args(["winepath", "-w"]).args(&paths);
        let assumed = "WINDOWS_PATH\n".repeat(paths.len());
        let reply = run.toolbox.ask(TASK, command, &assumed)?;
        let spelt: Vec<OsString> = reply.output.lines().map(OsString::from).collect();
        if spelt.len() != paths.len() {
            return Err(failure(TASK, reply.words()));
        }
        self.folders = variables.into_iter().zip(spelt).collect();
        Ok(())
    }

    fn launch(&mut self, run: &DeviceRun<'_>) -> Result<Option<Launch>, RemoteError> {
        let mut command = Command::new("wine");
        command.arg(whole_path(run.test.app())?);
        let mut launch = launch_here(command, run)?;
        launch.command.envs(self.folders.iter().cloned());
        Ok(Some(launch))
    }

    fn clean_up(&mut self, _: &DeviceRun<'_>) -> Vec<RemoteError> {
        Vec::new()
    }
}

/// A bare name would be looked for on the `PATH`, and one that starts with `-` taken for a flag.
pub(super) fn whole_path(path: &Path) -> Result<PathBuf, RemoteError> {
    absolute(path).map_err(cannot("find", path))
}

/// Gives a program of this machine the application's arguments and its environment.
pub(super) fn launch_here(
    mut command: Command,
    run: &DeviceRun<'_>,
) -> Result<Launch, RemoteError> {
    command.args(&run.test.arguments);
    command.envs(autorun_variables(run.test, run.port));
    command.envs(folders_here(run)?);
    // Inside a test's script, these are meant for the script's own programs.
    for inherited in [variables::EVENTS, variables::CAPTURE, variables::REPLAY] {
        command.env_remove(inherited);
    }
    let inbox = Inbox::create(run.scratch.join(INBOX_FILE));
    Ok(Launch {
        command,
        input: Stdio::null(),
        lag: Duration::ZERO,
        inbox: Some(inbox.map_err(cannot("make a file in", run.scratch))?),
        relay: None,
    })
}
