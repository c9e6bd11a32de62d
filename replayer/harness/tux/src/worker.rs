//! A module in a process of its own, and both ends of the pipes to it.
//!
//! Calls go to the worker's standard input, one line of JSON each. Its messages come back on the
//! pipe that takes what the module prints, which keeps the two in order. The worker uses its own
//! copies of both, so a module may do as it likes with the standard streams.

use std::fs::File;
use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::path::Path;
use std::process::{self, Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{env, thread};

use dacapo_process::{GRACE, MARK, POLL, new_mark, system};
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
/// How long a module's destructors may take, which may write coverage data.
const EXIT_TIMEOUT: Duration = Duration::from_secs(30);
/// How the JSON of an answer starts.
const ANSWER_START: &str = r#"{"Answer""#;

#[derive(Serialize, Deserialize)]
enum WorkerMessage {
    Log(LogEntry),
    Answer(Result<Answer, ModuleError>),
    /// An answer arrived, and cannot be read.
    Garbled,
}

/// Why a worker is of no more use.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum WorkerError {
    #[error(transparent)]
    Stopped(#[from] StopReason),
    #[error("the module's process ended with {0}")]
    Ended(ExitStatus),
    #[error("the module's process did not end within {} s", EXIT_TIMEOUT.as_secs())]
    NeverEnded,
    #[error("what the module printed has got into its answer")]
    Garbled,
    /// With the system's words.
    #[error("{0}")]
    Unreachable(String),
}

impl WorkerError {
    /// Whether a fault ended the process, and not its own `exit`.
    pub(crate) fn is_crash(&self) -> bool {
        // A signal leaves no code on Unix, and an exception a negative one on Windows.
        matches!(self, Self::Ended(status) if status.code().is_none_or(|code| code < 0))
    }
}

/// `tux --worker`.
pub(crate) fn serve() -> io::Result<()> {
    let input = module::take_input()?;
    let output = Arc::new(Output {
        pipe: module::private_copy(io::stdout())?,
        turn: Mutex::new(()),
    });
    let log_output = Arc::clone(&output);
    module::log_to(move |entry| log_output.send(&WorkerMessage::Log(entry)));

    // The module keeps the main thread, which is where its cases expect to run.
    let (sender, calls) = mpsc::channel();
    thread::spawn(move || {
        read_calls(input, &sender);
        // So the worker ends when its input does, even in a case that hangs.
        process::exit(0)
    });
    let mut module = Module::default();
    for call in calls {
        output.send(&WorkerMessage::Answer(module.call(call)));
    }
    Ok(())
}

/// Until a line that is no call.
fn read_calls(input: File, calls: &Sender<Call>) {
    for line in BufReader::new(input).lines().map_while(Result::ok) {
        let Ok(call) = serde_json::from_str(&line) else {
            return;
        };
        let _ = calls.send(call);
    }
}

/// The worker's end of the pipe to `tux`.
struct Output {
    pipe: File,
    /// Keeps the long messages of two threads apart.
    turn: Mutex<()>,
}

impl Output {
    fn send(&self, message: &WorkerMessage) {
        let json = serde_json::to_string(message).unwrap_or_default();
        // In a forked copy, the thread that has the lock may not exist.
        let is_original = !module::is_forked_copy();
        let _turn = is_original.then(|| self.turn.lock());
        // In one write, so that what the module's threads print does not come in between.
        let sent = (&self.pipe).write_all(format!("{MARKER}{json}\n").as_bytes());
        if sent.is_err() && is_original {
            // The module has closed even this. `tux` would wait for ever, but it notices an end.
            module::exit_now(1);
        }
    }
}

/// The end that `tux` holds.
pub(crate) struct Worker {
    child: Child,
    messages: Receiver<WorkerMessage>,
    /// The value of [`MARK`] in it, and in all that it starts.
    mark: String,
    was_stopped: bool,
}

impl Worker {
    /// With no `folder`, it works in this process's.
    pub(crate) fn start(folder: Option<&Path>) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let (sender, messages) = mpsc::sync_channel(QUEUE_LENGTH);
        thread::Builder::new().spawn(move || read_messages(reader, &sender))?;
        let mut command = Command::new(env::current_exe()?);
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        let mark = new_mark();
        let child = command
            .env(MARK, &mark)
            .arg("--worker")
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        Ok(Self {
            child,
            messages,
            mark,
            was_stopped: false,
        })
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

        let started = Instant::now();
        let mut last_check = started;
        let mut exit_status = None;
        loop {
            match self.messages.recv_timeout(POLL) {
                Ok(WorkerMessage::Answer(answer)) => return Ok(answer),
                Ok(WorkerMessage::Log(entry)) => kato.log(entry),
                Ok(WorkerMessage::Garbled) => return Err(WorkerError::Garbled),
                // A child of the module may hold the pipe open, so its end is not waited for.
                Err(RecvTimeoutError::Disconnected) => thread::sleep(CLOSED_POLL),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if last_check.elapsed() < POLL {
                continue;
            }
            if let Some(reason) = stop.reason_to_end_call(started.elapsed(), call.cleans_up()) {
                self.was_stopped = true;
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

    /// Tells it to end, and waits. An error unless it ends well.
    pub(crate) fn finish(mut self, kato: &Kato) -> Result<(), WorkerError> {
        self.ask_to_end();
        let asked = Instant::now();
        while asked.elapsed() < EXIT_TIMEOUT {
            let status = self.child.try_wait().map_err(unreachable)?;
            for message in self.messages.try_iter().take(QUEUE_LENGTH) {
                if let WorkerMessage::Log(entry) = message {
                    kato.log(entry);
                }
            }
            match status {
                Some(status) if status.success() => return Ok(()),
                Some(status) => return Err(WorkerError::Ended(status)),
                None => thread::sleep(EXIT_POLL),
            }
        }
        Err(WorkerError::NeverEnded)
    }

    fn ask_to_end(&mut self) {
        // To close the pipe is not enough: under `-e`, a forked copy of `tux` may hold it too.
        if let Some(mut input) = self.child.stdin.take() {
            let _ = writeln!(input);
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.ask_to_end();
        let asked = Instant::now();
        while matches!(self.child.try_wait(), Ok(None)) && asked.elapsed() < GRACE {
            thread::sleep(EXIT_POLL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
        // The case had no chance to end what it started.
        if self.was_stopped {
            system::kill_marked(&self.mark);
        }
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
        // What has been printed with no line ending comes before the last marker.
        let text = String::from_utf8_lossy(&line);
        let (printed, json) = text.rsplit_once(MARKER).unwrap_or((&text, ""));
        if !printed.is_empty() {
            let _ = messages.send(WorkerMessage::Log(LogEntry::Line {
                verbosity: verbosity::COMMENT,
                text: printed.trim_end().to_owned(),
            }));
        }
        if let Ok(message) = serde_json::from_str(json) {
            let _ = messages.send(message);
        } else if json.starts_with(ANSWER_START) {
            let _ = messages.send(WorkerMessage::Garbled);
        }
    }
}
