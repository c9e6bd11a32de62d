//! A module in a process of its own, and both ends of the pipes to it.
//!
//! Calls go to the worker's standard input, one line of JSON each. Its messages come back on the
//! pipe that takes what the module prints, which keeps the two in order.

use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::process::{self, Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::{Duration, Instant};
use std::{env, thread};

use dacapo_process::{GRACE, POLL};
use dacapo_tux::verbosity;
use serde::{Deserialize, Serialize};

use crate::kato::{Kato, LogEntry};
use crate::module::{self, Answer, Call, Module, ModuleError};
use crate::stop::{StopReason, StopWatcher};

/// It comes before each of the worker's own messages.
const MARKER: &str = "\u{1}tux:";
const LONGEST_LINE: u64 = 64 << 20;
/// With so many messages unread, the worker waits, so that a flood fills no memory.
const QUEUE_LENGTH: usize = 256;
/// The pause between looks at a worker that has closed its output.
const CLOSED_POLL: Duration = Duration::from_millis(2);
/// The pause between looks at a worker that has been told to end.
const EXIT_POLL: Duration = Duration::from_micros(500);

#[derive(Serialize, Deserialize)]
enum WorkerMessage {
    Log(LogEntry),
    Answer(Result<Answer, ModuleError>),
}

/// Why a worker is of no more use.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum WorkerError {
    #[error(transparent)]
    Stopped(#[from] StopReason),
    #[error("the module's process ended with {0}")]
    Ended(ExitStatus),
    /// With the system's words.
    #[error("{0}")]
    Unreachable(String),
}

/// `tux --worker`.
pub(crate) fn serve() {
    module::log_to(|entry| send(&WorkerMessage::Log(entry)));
    // The module keeps the main thread, which is where its cases expect to run.
    let (sender, calls) = mpsc::channel();
    thread::spawn(move || {
        read_calls(&sender);
        // So the worker ends when its input does, even in a case that hangs.
        process::exit(0)
    });
    let mut module = Module::default();
    for call in calls {
        send(&WorkerMessage::Answer(module.call(call)));
    }
}

fn read_calls(calls: &Sender<Call>) {
    for line in io::stdin().lines().map_while(Result::ok) {
        let Ok(call) = serde_json::from_str(&line) else {
            return;
        };
        let _ = calls.send(call);
    }
}

fn send(message: &WorkerMessage) {
    let json = serde_json::to_string(message).unwrap_or_default();
    // In one write, so that what the module's threads print does not come in between.
    let _ = io::stdout().write_all(format!("{MARKER}{json}\n").as_bytes());
}

/// The end that `tux` holds.
pub(crate) struct Worker {
    child: Child,
    messages: Receiver<WorkerMessage>,
}

impl Worker {
    pub(crate) fn start() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let (sender, messages) = mpsc::sync_channel(QUEUE_LENGTH);
        thread::Builder::new().spawn(move || read_messages(reader, &sender))?;
        let child = Command::new(env::current_exe()?)
            .arg("--worker")
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        Ok(Self { child, messages })
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    /// Waits for the module's answer, and meanwhile passes on what it logs.
    pub(crate) fn call(
        &mut self,
        call: &Call,
        kato: &Kato,
        stop: &StopWatcher,
    ) -> Result<Result<Answer, ModuleError>, WorkerError> {
        let line = serde_json::to_string(call).map_err(unreachable)?;
        if let Some(input) = &mut self.child.stdin {
            // A worker that has gone is noticed below.
            let _ = writeln!(input, "{line}");
        }

        let mut last_check = Instant::now();
        let mut exit_status = None;
        loop {
            match self.messages.recv_timeout(POLL) {
                Ok(WorkerMessage::Answer(answer)) => return Ok(answer),
                Ok(WorkerMessage::Log(entry)) => kato.log(entry),
                // A child of the module may hold the pipe open, so its end is not waited for.
                Err(RecvTimeoutError::Disconnected) => thread::sleep(CLOSED_POLL),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if last_check.elapsed() < POLL {
                continue;
            }
            if let Some(reason) = stop.reason_to_end_case() {
                return Err(reason.into());
            }
            // An exit is reported one check after it is seen, so that its last lines are logged.
            if let Some(status) = exit_status {
                return Err(WorkerError::Ended(status));
            }
            last_check = Instant::now();
            exit_status = self.child.try_wait().map_err(unreachable)?;
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        // It gets the time to run the module's destructors, which may write coverage data.
        let asked = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && asked.elapsed() < GRACE {
            thread::sleep(EXIT_POLL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn unreachable(error: impl ToString) -> WorkerError {
    WorkerError::Unreachable(error.to_string())
}

/// Reads to the end even when nobody listens, so that no writer is held up.
fn read_messages(pipe: PipeReader, messages: &SyncSender<WorkerMessage>) {
    let mut pipe = BufReader::new(pipe);
    let mut line = Vec::new();
    loop {
        line.clear();
        let mut limited = pipe.by_ref().take(LONGEST_LINE);
        if matches!(limited.read_until(b'\n', &mut line), Ok(0) | Err(_)) {
            return;
        }
        // What the module has printed with no line ending comes before the marker.
        let text = String::from_utf8_lossy(&line);
        let (printed, json) = text.split_once(MARKER).unwrap_or((&text, ""));
        if !printed.is_empty() {
            let _ = messages.send(WorkerMessage::Log(LogEntry::Line {
                verbosity: verbosity::COMMENT,
                text: printed.trim_end().to_owned(),
            }));
        }
        if let Ok(message) = serde_json::from_str(json) {
            let _ = messages.send(message);
        }
    }
}
