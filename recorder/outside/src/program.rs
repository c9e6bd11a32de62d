//! Running another program, as a call.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::process::{Command, Output};

use serde::{Deserialize, Serialize};

use crate::outside::Outside;
use crate::request::Ticket;

/// What makes a dacapo application capture, replay or run its step tests. Those are meant for this
/// one, and a child that inherited them would take up its record.
const TASK_VARIABLES: [&str; 3] = [
    "CATRECORDCAPTURE",
    "CATRECORDREPLAY",
    "DEVICE_RUNNERS_AUTORUN",
];

/// What a program printed, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProgramOutput {
    /// Its exit code. `None` if a signal ended it.
    pub code: Option<i32>,
    /// Its standard output.
    #[serde(default, with = "text_or_bytes")]
    pub stdout: Vec<u8>,
    /// Its standard error.
    #[serde(default, with = "text_or_bytes")]
    pub stderr: Vec<u8>,
}

/// Why a program could not be started.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{0}")]
pub struct ProgramError(String);

/// A command, of which only what the application has set is serialised.
#[derive(Serialize)]
struct Question {
    program: String,
    arguments: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    folder: Option<String>,
    /// `None` for one that is removed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    variables: BTreeMap<String, Option<String>>,
    #[serde(skip)]
    command: Command,
}

impl Outside {
    /// A call whose answer is a `Result<ProgramOutput, ProgramError>`.
    pub fn run_program(&self, name: &str, command: Command) -> Ticket {
        let text = |text: &OsStr| text.to_string_lossy().into_owned();
        let variables = command.get_envs();
        let variables = variables.map(|(name, value)| (text(name), value.map(text)));
        let question = Question {
            program: text(command.get_program()),
            arguments: command.get_args().map(text).collect(),
            folder: command.get_current_dir().map(|it| text(it.as_os_str())),
            variables: variables.collect(),
            command,
        };
        self.call(name, question, |mut question| {
            for variable in TASK_VARIABLES {
                if !question.variables.contains_key(variable) {
                    question.command.env_remove(variable);
                }
            }
            match question.command.output() {
                Ok(output) => Ok(ProgramOutput::of(output)),
                Err(error) => Err(ProgramError(format!("{}: {error}", question.program))),
            }
        })
    }
}

impl ProgramOutput {
    fn of(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: output.stdout,
            stderr: output.stderr,
        }
    }
}

/// Output is stored as text, for a person to read, unless it is no UTF-8.
mod text_or_bytes {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a text, or a list of bytes")]
    enum Stored {
        Text(String),
        Bytes(Vec<u8>),
    }

    pub(super) fn serialize<S: Serializer>(bytes: &[u8], out: S) -> Result<S::Ok, S::Error> {
        match str::from_utf8(bytes) {
            Ok(text) => text.serialize(out),
            Err(_) => bytes.serialize(out),
        }
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<u8>, D::Error> {
        Ok(match Stored::deserialize(from)? {
            Stored::Text(text) => text.into_bytes(),
            Stored::Bytes(bytes) => bytes,
        })
    }
}
