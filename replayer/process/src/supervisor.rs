//! One program, from its start until it and all that it started have ended.

use std::fs::File;
use std::io::PipeWriter;
use std::process::{Command, Stdio};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use std::{io, thread};

use dacapo_store::redact::Inbox;

use crate::mark::MARK;
use crate::output::{self, Echo, Printed};
use crate::running::Running;
use crate::system::{Group, is_marked, kill_marked};
use crate::timing::{GRACE, POLL};

/// How often a program that has been asked to end is looked at.
const ENDING_POLL: Duration = Duration::from_millis(10);
/// How long the output may stay open when every process that can be found has been killed.
const OUTPUT_TIMEOUT: Duration = Duration::from_secs(10);

/// How a program ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Ending<Reason> {
    /// By itself. A signal gives 128 and its number.
    Exited(u8),
    /// It was ended, for this reason.
    Stopped(Reason),
}

/// How a program is to be run.
pub struct Supervisor<'a> {
    /// The value of [`MARK`], which no other program has.
    pub mark: &'a str,
    /// Takes all that it prints, on both streams, with the secrets masked.
    pub traces: File,
    /// Is given the same as it comes, on another thread.
    pub echo: Option<Echo>,
    /// Where it sends the secrets that this process lacks, if it may have any.
    pub inbox: Option<Inbox>,
}

impl Supervisor<'_> {
    /// Runs the program, with no input.
    ///
    /// `check` is given the time taken, often, and says whether there is a reason to stop.
    pub fn run<Reason>(
        self,
        command: Command,
        check: impl Fn(Duration) -> Option<Reason>,
    ) -> io::Result<(Ending<Reason>, Printed)> {
        self.run_with_input(command, Stdio::null(), check)
    }

    /// The same, with this standard input.
    pub fn run_with_input<Reason>(
        self,
        command: Command,
        input: Stdio,
        check: impl Fn(Duration) -> Option<Reason>,
    ) -> io::Result<(Ending<Reason>, Printed)> {
        let spawn = |mut command: Command, output: PipeWriter| {
            command
                .stdin(input)
                .stdout(output.try_clone()?)
                .stderr(output);
            Group::spawn(command)
        };
        self.run_started_by(command, spawn, check)
    }

    /// The same for a program that `start` starts, given the command and the pipe for its output.
    pub fn run_started_by<Reason, Program: Running>(
        self,
        mut command: Command,
        start: impl FnOnce(Command, PipeWriter) -> io::Result<Program>,
        check: impl Fn(Duration) -> Option<Reason>,
    ) -> io::Result<(Ending<Reason>, Printed)> {
        let Self {
            mark,
            traces,
            inbox,
            echo,
        } = self;

        // One pipe for both streams keeps their lines in order.
        let (reader, writer) = io::pipe()?;
        command.env(MARK, mark);
        let inbox = inbox.map(Arc::new);
        if let Some(inbox) = &inbox {
            inbox.give_to(&mut command);
        }
        let drain_inbox = inbox.clone();
        let (sender, drained) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let printed = output::drain(reader, traces, drain_inbox.as_deref(), echo);
            // Nobody waits for an output that has stayed open too long.
            let _ = sender.send(printed);
        })?;

        let mut group = start(command, writer)?;
        let reason = watch(&mut group, |taken| {
            // A program that prints nothing must not be left waiting at a full inbox.
            if let Some(inbox) = &inbox {
                inbox.receive();
            }
            check(taken)
        });
        let mut printed = None;
        let mut was_left_open = false;
        if reason.is_some() {
            end_gently(&mut group, mark);
        } else {
            // The output closes with the program, unless something that it started lives on.
            printed = drained.recv_timeout(POLL).ok();
            was_left_open = printed.is_none() && is_marked(mark);
        }
        let code = group.finish()?;

        // Looking through every process is slow, so it waits for a sign that one has got away.
        printed = printed.or_else(|| drained.recv_timeout(POLL).ok());
        if printed.is_none() || reason.is_some() {
            kill_marked(mark);
        }
        if printed.is_none() {
            printed = drained.recv_timeout(OUTPUT_TIMEOUT).ok();
        }

        let ending = match reason {
            Some(reason) => Ending::Stopped(reason),
            None => Ending::Exited(code),
        };
        let printed = Printed {
            was_left_open,
            ..printed.unwrap_or_default()
        };
        Ok((ending, printed))
    }
}

/// Waits until the program ends, or there is a reason to stop it.
fn watch<Reason>(
    group: &mut impl Running,
    check: impl Fn(Duration) -> Option<Reason>,
) -> Option<Reason> {
    let started = Instant::now();
    while !group.ends_within(POLL) {
        if let Some(reason) = check(started.elapsed()) {
            return Some(reason);
        }
    }
    None
}

/// Gives the program and its descendants the time to clean up.
fn end_gently(group: &mut impl Running, mark: &str) {
    group.ask_to_end();
    let asked = Instant::now();
    // A process that was forked, and has started no program, shows no mark.
    group.ends_within(GRACE);
    while is_marked(mark) && asked.elapsed() < GRACE {
        thread::sleep(ENDING_POLL);
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::cancellation::Cancellation;
    use crate::mark::new_mark;
    use crate::system::{NULL, SHELL};

    #[test]
    fn the_output_is_echoed_as_it_comes_and_a_token_can_stop_the_program() {
        let cancellation = Cancellation::new();
        let on_output = cancellation.clone();
        let supervisor = Supervisor {
            mark: &new_mark(),
            traces: File::create(NULL).unwrap(),
            inbox: None,
            echo: Some(Box::new(move |_| on_output.cancel())),
        };
        let mut command = Command::new(SHELL);
        command.args(["-c", "echo ready; exec sleep 600"]);

        let check = |_| cancellation.is_cancelled().then_some("cancelled");
        let (ending, printed) = supervisor.run(command, check).unwrap();
        assert_eq!(ending, Ending::Stopped("cancelled"));
        assert_eq!(printed.tail, "ready\n");
    }
}
