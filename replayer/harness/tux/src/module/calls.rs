//! What a module is asked, and what it answers. All of it can pass between processes.

use dacapo_tux::{Reply, abi};
use serde::{Deserialize, Serialize};

use crate::plan::Setup;

/// The most threads that a case may ask for.
pub(super) const MOST_THREADS: u32 = 1024;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Call {
    /// Loads the library, and sends it nothing.
    Open(Setup),
    /// Sends the three first messages, for the function table.
    Register,
    /// Sends a message that has no parameter, for the code of its reply.
    Tell(u32),
    /// Runs a case, for the code of its outcome.
    Run { id: u32, seed: u32 },
    /// Sends `EXCEPTION` for a case that has crashed the module's last process.
    Crashed { id: u32, seed: u32 },
}

impl Call {
    pub(crate) fn cleans_up(&self) -> bool {
        matches!(
            self,
            Self::Tell(abi::END_GROUP | abi::STOP_SCRIPT | abi::UNLOAD_DLL)
        )
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Answer {
    Done,
    Table(Vec<Row>),
    Code(u32),
}

/// An entry of the function table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Row {
    /// The descriptions of its groups, then its own.
    pub(crate) names: Vec<String>,
    /// `None` for a group.
    pub(crate) id: Option<u32>,
    pub(crate) threads: u32,
}

/// Why a call was refused. The process is still sound.
#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
pub(crate) enum ModuleError {
    #[error("there is no such module here, beside tux or on the PATH")]
    NotFound,
    #[error("it is not a library for this system: {0}")]
    NotALibrary(String),
    #[error("it is not a Tux module: it does not export {0}")]
    MissingSymbol(String),
    #[error(
        "it is built for version {0} of the interface, and this tux has version {own}",
        own = abi::INTERFACE
    )]
    OtherInterface(u32),
    #[error("it is not loaded")]
    NotLoaded,
    #[error("its ShellProc failed {}", message_name(*.0))]
    FailedMessage(u32),
    #[error("its ShellProc answered {} with {reply}, which is no SPR_ value", message_name(*message))]
    UnknownReply { message: u32, reply: i32 },
    #[error("two of its cases have the ID {0}")]
    DuplicateId(u32),
    #[error("it has registered no case")]
    NoCase,
    #[error("the module has lost this case since it was first loaded")]
    LostCase,
    #[error("the case asks for {0} threads, and {MOST_THREADS} is the most")]
    TooManyThreads(u32),
}

/// Gives back the code of `ShellProc`'s reply, unless that is a failure or has no meaning.
pub(crate) fn check_reply(message: u32, code: u32) -> Result<u32, ModuleError> {
    let successes = [Reply::NotHandled, Reply::Handled, Reply::Skip];
    if successes.iter().any(|reply| *reply as u32 == code) {
        Ok(code)
    } else if code == Reply::Fail as u32 {
        Err(ModuleError::FailedMessage(message))
    } else {
        // A C module's -1 is shown as it was written.
        let reply = code as i32;
        Err(ModuleError::UnknownReply { message, reply })
    }
}

/// A message's name, as in `tux.h`.
pub(crate) fn message_name(message: u32) -> &'static str {
    match message {
        abi::LOAD_DLL => "LOAD_DLL",
        abi::UNLOAD_DLL => "UNLOAD_DLL",
        abi::SHELL_INFO => "SHELL_INFO",
        abi::REGISTER => "REGISTER",
        abi::START_SCRIPT => "START_SCRIPT",
        abi::STOP_SCRIPT => "STOP_SCRIPT",
        abi::BEGIN_GROUP => "BEGIN_GROUP",
        abi::END_GROUP => "END_GROUP",
        abi::BEGIN_TEST => "BEGIN_TEST",
        abi::END_TEST => "END_TEST",
        _ => "a message",
    }
}
