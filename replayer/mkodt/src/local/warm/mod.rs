//! Running a plain script with no shell, in a copy of an application that is loaded already.
//!
//! Starting a shell and loading a program are most of a short test. A `plain_script` only sets
//! parameters and starts one application, so it needs no shell. Once such a command has been seen
//! to start an application that can serve, a `server` of it forks a process for each later test.
//!
//! Copies share their addresses, so they could hide a fault that depends on those. So a test that
//! is run again, as in a repeat or a retry, always starts the usual way.

mod plain_script;
mod server;

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::io::{self, PipeWriter};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs};

use dacapo_process::{MARK, Running};
use dacapo_protocol::warm_start::program_id;
use dacapo_protocol::{ProgramId, variables};

use self::plain_script::{PlainCommand, PlainScript};
use self::server::Server;
use crate::run::executor::{Execution, Job, Params};

/// `0` makes every test start the usual way.
const SWITCH: &str = "DACAPO_WARM_START";
/// A server costs a start of its own, so a command gets one only after so many tests.
const STARTS_BEFORE_SERVER: usize = 3;
/// Past this many commands, the servers that wait are ended.
const MOST_COMMANDS: usize = 16;

pub(super) struct WarmStarts {
    is_on: bool,
    /// That of the servers.
    mark: String,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    /// The scripts that have been run.
    scripts: HashSet<PathBuf>,
    /// How many tests of each have ended in an application that can serve.
    starts: HashMap<Application, usize>,
    /// Those that have failed to serve.
    unfit: HashSet<Application>,
    idle: HashMap<Application, Vec<Server>>,
}

/// What the tests that share a server have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Application {
    command: PlainCommand,
    file: PathBuf,
    id: ProgramId,
}

/// A job that could start warm.
pub(super) struct Candidate<'a> {
    starts: &'a WarmStarts,
    application: Application,
    pub(super) params: Params,
    /// With none, the job starts the usual way.
    server: Option<Server>,
}

impl WarmStarts {
    pub(super) fn new(mark: &str) -> Self {
        let is_wanted = variables::get(SWITCH).as_deref() != Some("0");
        // Such a library may keep state, or read the test's variables, as it is loaded.
        let has_preload = env::var_os("LD_PRELOAD").is_some();
        Self {
            is_on: is_wanted && !has_preload,
            mark: format!("{mark}server;"),
            known: Mutex::default(),
        }
    }

    /// `shell` is the command that would run the job's script, whose text is given.
    pub(super) fn candidate(
        &self,
        job: &Job<'_>,
        script: &str,
        shell: &Command,
    ) -> Option<Candidate<'_>> {
        let is_plain_job = !job.is_capture && !job.is_isolated && job.variables.is_empty();
        if !self.is_on || !is_plain_job || !Server::can_take(shell) {
            return None;
        }
        let PlainScript { params, command } = PlainScript::parse(script)?;
        let (_, search_path) = shell.get_envs().find(|(name, _)| *name == "PATH")?;
        let (file, id) = find_program(&command.program, search_path?)?;
        let is_first_run = self.known().scripts.insert(job.test.script.clone());
        if !is_first_run {
            return None;
        }
        let application = Application { command, file, id };
        Some(Candidate {
            server: self.server_for(&application),
            starts: self,
            application,
            params,
        })
    }

    fn server_for(&self, application: &Application) -> Option<Server> {
        let mut known = self.known();
        let is_proven = known.starts.get(application) >= Some(&STARTS_BEFORE_SERVER);
        if !is_proven || known.unfit.contains(application) {
            return None;
        }
        let idle = known.idle.get_mut(application).and_then(Vec::pop);
        drop(known);
        if let Some(server) = idle.filter(Server::is_alive) {
            return Some(server);
        }

        let plain = &application.command;
        let mut command = Command::new(&application.file);
        command.arg0(&plain.program).args(&plain.arguments);
        // The loader reads some variables, so it gets the script's own.
        command.envs(plain.variables.iter().cloned());
        command.env(MARK, &self.mark);
        let server = Server::start(command).ok();
        if server.is_none() {
            self.known().unfit.insert(application.clone());
        }
        server
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Candidate<'_> {
    pub(super) fn is_warm(&self) -> bool {
        self.server.is_some()
    }

    /// Starts the application with all that `shell` and the script would have given it.
    pub(super) fn start(
        &mut self,
        job: &Job<'_>,
        mut shell: Command,
        output: PipeWriter,
    ) -> io::Result<impl Running> {
        shell.env(variables::REPLAY, job.test.record_folder());
        if self.params.checks_effects {
            shell.env(variables::CHECK, "effects");
        }
        shell.envs(self.application.command.variables.iter().cloned());
        let server = self.server.as_mut().ok_or(io::ErrorKind::NotConnected)?;
        server.fork(&shell, &output)
    }

    /// Keeps the server for another job, or learns that the application could be one.
    pub(super) fn finish(self, execution: &Execution) {
        let mut known = self.starts.known();
        if let Some(server) = self.server {
            if known.idle.len() >= MOST_COMMANDS && !known.idle.contains_key(&self.application) {
                known.idle.clear();
            }
            known.idle.entry(self.application).or_default().push(server);
            return;
        }
        // The same file, so that neither a wrapper nor a word of the shell's passes for it.
        if execution.outcome().and_then(|it| it.program) == Some(self.application.id) {
            *known.starts.entry(self.application).or_default() += 1;
        }
    }
}

/// The file that a shell would start. `None` if that could depend on the working folder.
fn find_program(name: &str, search_path: &OsStr) -> Option<(PathBuf, ProgramId)> {
    if name.contains('/') && !name.starts_with('/') {
        return None;
    }
    for folder in env::split_paths(search_path) {
        let path = folder.join(name);
        if path.is_relative() {
            return None;
        }
        if let Ok(file) = fs::metadata(&path)
            && file.is_file()
            && file.permissions().mode() & 0o111 != 0
        {
            return Some((path, program_id(&file)));
        }
    }
    None
}
