//! Learning the secrets that a wrapper exports on the other machine.
//!
//! The application sends them to a named pipe there, as it would to an inbox here. An `ssh` of its
//! own reads that pipe, so they are in no file and never among what the application prints.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use dacapo_process::POLL;
use dacapo_process::shell::quoted;
use dacapo_process::system::Group;
use dacapo_store::redact::Inbox;

use super::client::{Client, Task};
use crate::commands::error::{RemoteError, cannot};

/// The named pipe, in the other machine's folder.
pub(super) const INBOX_FILE: &str = "secrets";
/// The other machine prints this once the pipe has a reader.
const READY: &str = "dacapo-relay";
/// How long the last secrets may take to arrive.
const FINISH_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct Relay {
    ssh: Group,
    /// Closing it ends the relay, after all that the pipe holds.
    input: PipeWriter,
    /// Has a message when the relay is ready, and is disconnected when all has been read.
    progress: Receiver<()>,
}

impl Relay {
    /// Returns when the pipe in `folder` is being read.
    pub(super) fn start(client: &Client<'_>, folder: &str) -> Result<Self, RemoteError> {
        let mut relay = Self::spawn(client, folder).map_err(cannot("run", "ssh"))?;
        let started = Instant::now();
        loop {
            let has_ended = match relay.progress.recv_timeout(POLL) {
                Ok(()) => return Ok(relay),
                Err(error) => error == RecvTimeoutError::Disconnected,
            };
            let is_late = started.elapsed() > client.run.test.listener.connection_timeout;
            if has_ended || is_late || client.run.context.is_cancelled() {
                let _ = relay.ssh.finish();
                return Err(client.failure(Task::Relay));
            }
        }
    }

    fn spawn(client: &Client<'_>, folder: &str) -> io::Result<Self> {
        // The shell keeps the pipe open for writing until its input ends. Then `cat` ends too.
        let pipe = quoted(&format!("{folder}/{INBOX_FILE}"));
        let script = format!(
            "mkfifo -m 600 {pipe} || exit 1; exec 3<>{pipe} 4<{pipe}; echo {READY}; \
             cat <&4 3>&- & read -r line; exec 3>&-; wait"
        );
        let (input_reader, input) = io::pipe()?;
        let (output, output_writer) = io::pipe()?;
        let (sender, progress) = mpsc::channel();
        thread::Builder::new().spawn(move || learn_all(output, &sender))?;

        let mut command = client.remote(&format!("exec sh -c {}", quoted(&script)));
        client.run.toolbox.show(&command);
        command.stdin(input_reader).stdout(output_writer);
        command.stderr(client.create_error_file(Task::Relay)?);
        Ok(Self {
            ssh: Group::spawn(command)?,
            input,
            progress,
        })
    }

    /// Returns when every secret that was sent is known here.
    pub(crate) fn finish(mut self) {
        drop(self.input);
        let _ = self.progress.recv_timeout(FINISH_TIMEOUT);
        let _ = self.ssh.finish();
    }
}

fn learn_all(output: PipeReader, ready: &Sender<()>) {
    let mut lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
    // The account's start-up files may print first, and without a line ending.
    if lines.any(|line| line.ends_with(READY.as_bytes())) {
        let _ = ready.send(());
    }
    for line in lines {
        Inbox::receive_line(&line);
    }
}
