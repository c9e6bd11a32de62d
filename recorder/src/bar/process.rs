//! Starting the bar, talking to it without ever waiting for it, and ending it.

use std::io::{self, BufReader, ErrorKind};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::Duration;
use std::{env, thread};

use dacapo_store::Secrets;

use super::messages::{FromBar, ToBar, read_lines, write_line};

/// The name by which the bar is found on the `PATH`.
pub const BAR_PROGRAM: &str = "dacapo-capture-bar";

const INSTALLING: &str = "install it as you did mkodt, with \
    `cargo install --locked --git URL dacapo-capture-bar`";
/// After so long the capture starts, and the bar may join it later.
const LONGEST_OPENING: Duration = Duration::from_secs(5);

/// Why a capture has no bar, or no longer has one. It goes on all the same.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs)]
pub enum BarError {
    #[error(
        "there is no capture bar, for pauses, notes and checkpoints, as {BAR_PROGRAM} is not on \
         the PATH: {INSTALLING}"
    )]
    NotInstalled,
    #[error("there is no capture bar, as {BAR_PROGRAM} cannot be started: {0}")]
    NotStarted(#[from] io::Error),
    #[error("the capture bar has ended, and the capture goes on without it")]
    Ended,
    #[error("the capture goes on without its bar, which is of another version: {INSTALLING}")]
    NotUnderstood,
}

/// A running capture bar, which ends with this value.
pub struct BarProcess {
    child: Child,
    outbox: Sender<ToBar>,
    inbox: Receiver<serde_json::Result<FromBar>>,
}

impl BarProcess {
    /// Starts it and waits for its window, so that one which opens next has the focus.
    pub fn start(command: Command) -> Result<Self, BarError> {
        let bar = Self::spawn(command).map_err(|error| match error.kind() {
            ErrorKind::NotFound => BarError::NotInstalled,
            _ => error.into(),
        })?;
        match bar.inbox.recv_timeout(LONGEST_OPENING) {
            Ok(Ok(FromBar::Opened)) | Err(RecvTimeoutError::Timeout) => Ok(bar),
            Ok(_) => Err(BarError::NotUnderstood),
            Err(RecvTimeoutError::Disconnected) => Err(BarError::Ended),
        }
    }

    fn spawn(mut command: Command) -> io::Result<Self> {
        for (variable, _) in env::vars_os() {
            if Secrets::is_variable(&variable.to_string_lossy()) {
                command.env_remove(variable);
            }
        }
        let (its_input, mut writer) = io::pipe()?;
        let (reader, its_output) = io::pipe()?;
        command.stdin(its_input.try_clone()?).stdout(its_output);
        let child = command.spawn()?;

        let (outbox, unsent) = mpsc::channel();
        thread::spawn(move || {
            // With a reader left, a dead bar raises no SIGPIPE, which an application may not ignore.
            let _reader = its_input;
            let mut messages = unsent.into_iter();
            messages.try_for_each(|message| write_line(&mut writer, &message))
        });
        let (received, inbox) = mpsc::channel();
        thread::spawn(move || {
            read_lines(BufReader::new(reader)).try_for_each(|it| received.send(it).ok())
        });
        Ok(Self {
            child,
            outbox,
            inbox,
        })
    }

    /// Sends a message, with its secrets masked.
    pub fn send(&self, mut message: ToBar) {
        message.redact();
        // It is `receive` that tells of the bar's end.
        let _ = self.outbox.send(message);
    }

    /// The next message, if one has come. After an error, the bar is of no more use.
    pub fn receive(&self) -> Result<Option<FromBar>, BarError> {
        match self.inbox.try_recv() {
            Ok(message) => message.map(Some).map_err(|_| BarError::NotUnderstood),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(BarError::Ended),
        }
    }
}

impl Drop for BarProcess {
    fn drop(&mut self) {
        // It has nothing to save, and may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
