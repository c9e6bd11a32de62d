//! One module over a whole run: where it is loaded, what it has been told, and loading it again
//! after a crash.

use std::{io, mem, process};

use dacapo_report::say_error;
use dacapo_tux::{Outcome, Reply};

use crate::kato::Kato;
use crate::module::{Answer, Call, Module, ModuleError, Row, check_reply, message_name};
use crate::plan::Setup;
use crate::stop::StopWatcher;
use crate::worker::{Worker, WorkerError};

/// What all hosts share.
pub(crate) struct HostContext<'a> {
    pub(crate) kato: &'a Kato,
    pub(crate) stop: &'a StopWatcher,
    pub(crate) in_process: bool,
    pub(crate) wait_for_debugger: bool,
}

/// Why a module could not do what it was asked.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum HostError {
    #[error(transparent)]
    Module(#[from] ModuleError),
    #[error(transparent)]
    Worker(#[from] WorkerError),
    #[error("a process for it cannot be started: {0}")]
    NoWorker(String),
    #[error("the module is not loaded")]
    NotLoaded,
    #[error("{error}, in {}", message_name(*message))]
    InMessage { message: u32, error: Box<Self> },
    #[error("after a crash, the module cannot be loaded again: {0}")]
    Reload(Box<Self>),
}

enum Instance {
    InProcess(Module),
    InWorker(Worker),
}

/// A script or a group that has begun.
struct Scope {
    /// `START_SCRIPT` or `BEGIN_GROUP`.
    message: u32,
    /// What its cases give in place of running, if the module has skipped or failed that message.
    forced_result: Option<Result<Outcome, HostError>>,
}

pub(crate) struct Host<'a> {
    setup: Setup,
    context: &'a HostContext<'a>,
    /// `None` after a crash.
    instance: Option<Instance>,
    /// The function table, as it was at the first load.
    table: Vec<Row>,
    /// The outermost first.
    scopes: Vec<Scope>,
}

impl<'a> Host<'a> {
    pub(crate) fn load(setup: Setup, context: &'a HostContext<'a>) -> Result<Self, HostError> {
        let mut host = Self {
            setup,
            context,
            instance: None,
            table: Vec::new(),
            scopes: Vec::new(),
        };
        host.table = host.start()?;
        Ok(host)
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn table(&self) -> &[Row] {
        &self.table
    }

    /// Sends `START_SCRIPT` or `BEGIN_GROUP`. If that does not succeed, the cases will say so.
    pub(crate) fn begin(&mut self, message: u32) {
        let mut forced_result = None;
        if self.takes_messages() {
            forced_result = match self.tell(message) {
                Ok(reply) if reply == Reply::Skip as u32 => Some(Ok(Outcome::Skip)),
                Ok(_) => None,
                Err(error) => Some(Err(error)),
            };
        }
        self.scopes.push(Scope {
            message,
            forced_result,
        });
    }

    /// Sends `END_GROUP`, `STOP_SCRIPT` or `UNLOAD_DLL`, unless the module has crashed or never got
    /// the beginning.
    pub(crate) fn end(&mut self, message: u32) -> Result<(), HostError> {
        self.scopes.pop();
        if self.takes_messages() {
            self.tell(message)?;
        }
        Ok(())
    }

    /// Ends the module's process, if it has one of its own.
    pub(crate) fn close(self) -> Result<(), HostError> {
        if let Some(Instance::InWorker(worker)) = self.instance {
            worker.finish(self.context.kato)?;
        }
        Ok(())
    }

    /// Runs a case. An error aborts it.
    pub(crate) fn run(&mut self, id: u32, seed: u32) -> Result<Outcome, HostError> {
        if self.instance.is_none() && self.forced_result().is_none() {
            self.reload()?;
        }
        if let Some(result) = self.forced_result() {
            return result.clone();
        }
        let code = self.call_for_code(Call::Run { id, seed })?;
        Ok(Outcome::from_code(code).unwrap_or(Outcome::Abort))
    }

    /// If the error of a case was a crash, loads the module again, and sends it `EXCEPTION`.
    ///
    /// No code is safe to run in a process that has crashed. If the new one fails too, the next case
    /// finds that out for itself.
    pub(crate) fn tell_of_crash(&mut self, error: &HostError, id: u32, seed: u32) {
        let is_crash = matches!(error, HostError::Worker(error) if error.is_crash());
        if is_crash && self.reload().is_ok() && self.takes_messages() {
            let _ = self.call(Call::Crashed { id, seed });
        }
    }

    fn forced_result(&self) -> Option<&Result<Outcome, HostError>> {
        self.scopes
            .iter()
            .find_map(|scope| scope.forced_result.as_ref())
    }

    fn takes_messages(&self) -> bool {
        self.instance.is_some() && self.forced_result().is_none()
    }

    /// The new instance is told of the script and the group, as the one that crashed was.
    fn reload(&mut self) -> Result<(), HostError> {
        self.start()
            .map_err(|error| HostError::Reload(Box::new(error)))?;
        for scope in mem::take(&mut self.scopes) {
            self.begin(scope.message);
        }
        Ok(())
    }

    /// Makes an instance, and gives its function table.
    fn start(&mut self) -> Result<Vec<Row>, HostError> {
        let process_id = if self.context.in_process && !self.setup.needs_worker() {
            self.instance = Some(Instance::InProcess(Module::default()));
            process::id()
        } else {
            let worker = Worker::start(self.setup.folder.as_deref());
            let worker = worker.map_err(|error| HostError::NoWorker(error.to_string()))?;
            let id = worker.id();
            self.instance = Some(Instance::InWorker(worker));
            id
        };
        let table = self.open_and_register(process_id);
        if table.is_err() {
            self.instance = None;
        }
        table
    }

    fn open_and_register(&mut self, process_id: u32) -> Result<Vec<Row>, HostError> {
        self.call(Call::Open(self.setup.clone()))?;
        // The library's symbols are loaded, and it has had no message yet.
        if self.context.wait_for_debugger {
            let path = self.setup.path.display();
            say_error!(
                "tux: {path} is loaded in process {process_id}. \
                 Attach a debugger, then press Enter."
            );
            let _ = io::stdin().read_line(&mut String::new());
        }
        match self.call(Call::Register)? {
            Answer::Table(rows) => Ok(rows),
            Answer::Done | Answer::Code(_) => Ok(Vec::new()),
        }
    }

    /// Gives the code of the module's reply. To fail the message is an error.
    fn tell(&mut self, message: u32) -> Result<u32, HostError> {
        let in_message = |error| HostError::InMessage {
            message,
            error: Box::new(error),
        };
        let reply = self
            .call_for_code(Call::Tell(message))
            .map_err(in_message)?;
        Ok(check_reply(message, reply)?)
    }

    fn call_for_code(&mut self, call: Call) -> Result<u32, HostError> {
        match self.call(call)? {
            Answer::Code(code) => Ok(code),
            Answer::Done | Answer::Table(_) => Ok(0),
        }
    }

    fn call(&mut self, call: Call) -> Result<Answer, HostError> {
        let worker = match &mut self.instance {
            None => return Err(HostError::NotLoaded),
            Some(Instance::InProcess(module)) => return Ok(module.call(call)?),
            Some(Instance::InWorker(worker)) => worker,
        };
        match worker.call(&call, self.context.kato, self.context.stop) {
            Ok(answer) => Ok(answer?),
            Err(error) => {
                self.instance = None;
                Err(error.into())
            }
        }
    }
}
