//! A module in a process of its own, and both ends of the pipes to it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{self, Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use dacapo_tux::verbosity;
use serde::{Deserialize, Serialize};

use crate::kato::{Kato, Note};
use crate::module::{Answer, Module, Order, SINK};
use crate::stop::Stop;

/// The worker's own lines share a pipe with what the module prints, which keeps the two in order.
const MARKER: &str = "\u{1}tux:";
const LONGEST_LINE: u64 = 64 << 20;
const POLL: Duration = Duration::from_millis(50);

#[derive(Serialize, Deserialize)]
enum Said {
    Note(Note),
    Answer(Answer),
}

/// `tux --worker`. It ends when its input does, even in a case that hangs.
pub(crate) fn serve() {
    fn send(said: &Said) {
        let line = format!(
            "{MARKER}{}\n",
            serde_json::to_string(said).unwrap_or_default()
        );
        let _ = io::stdout().write_all(line.as_bytes());
    }
    SINK.get_or_init(|| Box::new(|note| send(&Said::Note(note))));
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || {
        io::stdin()
            .lines()
            .map_while(|line| serde_json::from_str(&line.ok()?).ok())
            .for_each(|order: Order| drop(sender.send(order)));
        process::exit(0)
    });
    let mut module = Module::default();
    orders
        .into_iter()
        .for_each(|order| send(&Said::Answer(module.obey(order))));
}

pub(crate) struct Worker {
    child: Child,
    inbox: Receiver<Said>,
}

impl Worker {
    pub(crate) fn start() -> io::Result<Self> {
        let ((reader, writer), (sender, inbox)) = (io::pipe()?, mpsc::sync_channel(256));
        thread::Builder::new().spawn(move || {
            let (mut reader, mut line) = (BufReader::new(reader), Vec::new());
            while reader
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .is_ok_and(|length| length > 0)
            {
                let text = String::from_utf8_lossy(&line);
                let (printed, own) = text.split_once(MARKER).unwrap_or((&text, ""));
                let printed = (!printed.is_empty()).then(|| {
                    Said::Note(Note::Line(
                        verbosity::COMMENT,
                        printed.trim_end().to_owned(),
                    ))
                });
                printed
                    .into_iter()
                    .chain(serde_json::from_str(own).ok())
                    .for_each(|said| drop(sender.send(said)));
                line.clear();
            }
        })?;
        let mut command = Command::new(env::current_exe()?);
        Ok(Self {
            child: command
                .arg("--worker")
                .stdin(Stdio::piped())
                .stdout(writer.try_clone()?)
                .stderr(writer)
                .spawn()?,
            inbox,
        })
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    /// After an error, which says what has ended the worker, it is of no more use.
    pub(crate) fn ask(
        &mut self,
        order: &Order,
        kato: &Kato,
        stop: &Stop,
    ) -> Result<Answer, String> {
        let line = serde_json::to_string(order).map_err(|error| error.to_string())?;
        // A worker that has gone is noticed below.
        let _ = self
            .child
            .stdin
            .as_mut()
            .map(|input| writeln!(input, "{line}"));
        let (mut checked, mut status) = (Instant::now(), None);
        loop {
            match self.inbox.recv_timeout(POLL) {
                Ok(Said::Answer(answer)) => return Ok(answer),
                Ok(Said::Note(note)) => kato.note(note),
                Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL / 25),
                Err(RecvTimeoutError::Timeout) => {}
            }
            // A child of the module may hold the pipe open, so the pipe's end is no sign.
            if checked.elapsed() >= POLL {
                match (stop.now(), status) {
                    (Some(cause), _) => return Err(cause.to_owned()),
                    (_, Some(status)) => {
                        return Err(format!("the module's process ended with {status}"));
                    }
                    _ => {
                        (checked, status) = (
                            Instant::now(),
                            self.child.try_wait().map_err(|error| error.to_string())?,
                        )
                    }
                }
            }
        }
    }
}

impl Drop for Worker {
    /// It gets a second to run the module's destructors, which may write coverage data.
    fn drop(&mut self) {
        let (_, asked) = (self.child.stdin.take(), Instant::now());
        while matches!(self.child.try_wait(), Ok(None)) && asked.elapsed() < 20 * POLL {
            thread::sleep(POLL / 100);
        }
        let _ = (self.child.kill(), self.child.wait());
    }
}
