//! Running the application, or the `ssh` that stands for it, while the listener listens.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;
use std::{fs, io, thread};

use dacapo_process::system::kill_marked;
use dacapo_process::{Cancellation, Complaint, Ending, Supervisor, new_mark};
use dacapo_protocol::codes;
use dacapo_report::{last_lines, say};
use dacapo_store::NewFile;
use dacapo_store::redact::{self, Inbox};

use super::outputs::Outputs;
use super::ssh::Relay;
use crate::commands::error::{RemoteError, cannot};
use crate::commands::listen::{Awaited, Collector, Listener, ProcessEnd};

/// What runs the application.
pub(crate) struct Launch {
    pub(super) command: Command,
    pub(super) input: Stdio,
    /// How long after its end a connection that it made may still arrive.
    pub(super) lag: Duration,
    /// Where the application sends the secrets that its wrapper exports.
    pub(super) inbox: Option<Inbox>,
    /// What stands for the inbox on another machine.
    pub(super) relay: Option<Relay>,
}

/// The one reason for which the application is stopped.
struct ListenerFinished;

/// Returns when the application has ended, and all that it started.
pub(super) fn run_and_listen(
    launch: Launch,
    application: &Path,
    outputs: &Outputs,
    listener: &Listener<'_>,
    collector: &mut Collector<'_>,
) -> Result<(), RemoteError> {
    let Launch {
        command,
        input,
        lag,
        inbox,
        relay,
    } = launch;
    let known_at_first = redact::count();
    let program = PathBuf::from(command.get_program());
    let log = &outputs.log;
    let mark = new_mark();
    let supervisor = Supervisor {
        mark: &mark,
        traces: outputs.create_log()?,
        inbox,
        echo: None,
    };

    let stop = Cancellation::new();
    let ended = OnceLock::new();
    let supervise = || {
        let reason_to_stop = |_| stop.is_cancelled().then_some(ListenerFinished);
        let ending = supervisor.run_with_input(command, input, reason_to_stop);
        thread::sleep(lag);
        ended.get_or_init(|| ending);
    };
    let poll = || {
        let end = match ended.get()? {
            Ok((Ending::Exited(code), _)) => ProcessEnd::Exited(*code),
            Ok((Ending::Stopped(_), _)) => ProcessEnd::Stopped,
            Err(error) => ProcessEnd::NotStarted(format!("{}: {error}", program.display())),
        };
        Some(end)
    };
    thread::scope(|scope| {
        scope.spawn(supervise);
        listener.listen(Awaited::Process(&poll), collector);
        stop.cancel();
    });
    kill_marked(&mark);

    // If it could not be started, the listener has said so.
    let Some(Ok((ending, mut printed))) = ended.into_inner() else {
        return Ok(());
    };
    if let Some(relay) = relay {
        // A secret travels beside the output, which may have overtaken it.
        relay.finish();
        if redact::count() > known_at_first {
            printed.tail = redact::text(&printed.tail).into_owned();
            printed.error = printed.error.or(mask_again(log).err());
        }
    }
    judge_ending(&ending, collector);
    // The application may be a script, which goes on without a program of tests.
    if !collector.has_failure() {
        let script = script_text(application).unwrap_or_default();
        for complaint in Complaint::all_in(&printed.whole(log), application, &script) {
            collector.warn(complaint.to_string());
        }
    }
    if printed.was_left_open {
        let warning = "the application left a program in the background, which was killed: \
            any tests that it had not announced are missing";
        collector.warn(warning.to_owned());
    }
    if collector.is_incomplete() && !printed.tail.is_empty() {
        show_tail(log, &printed.tail);
    }
    match printed.error {
        Some(error) => Err(cannot("write", log)(error)),
        None => Ok(()),
    }
}

/// `None` unless the application is a script.
fn script_text(application: &Path) -> Option<String> {
    let mut file = File::open(application).ok()?;
    let mut bytes = vec![0; 2];
    file.read_exact(&mut bytes).ok()?;
    if bytes != b"#!" {
        return None;
    }
    file.read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn mask_again(log: &Path) -> io::Result<()> {
    // A pipe or a terminal cannot be read back.
    if !log.is_file() {
        return Ok(());
    }
    let written = fs::read(log)?;
    let masked = redact::bytes(&written);
    if masked == written {
        return Ok(());
    }
    NewFile::replace(log, &masked)
}

/// Speaks of the application's end where its results do not explain it.
fn judge_ending(ending: &Ending<ListenerFinished>, collector: &mut Collector<'_>) {
    match *ending {
        Ending::Exited(code) => {
            if code != 0 && !collector.has_failure() {
                let cause = format!("the application exited with {code}, though no test failed");
                collector.add_run_failure(code, &cause);
            }
        }
        Ending::Stopped(ListenerFinished) => {
            // It may have had more tests to run, in a program that never got to connect.
            if !collector.is_incomplete() {
                let cause = "the application did not end after its last result, \
                    and was killed (--data-timeout)";
                collector.add_run_failure(codes::TIMEOUT, cause);
            }
        }
    }
}

fn show_tail(log: &Path, tail: &str) {
    say(&format!("## The end of {}:", log.display()));
    for line in last_lines(tail) {
        say(&format!("  {line}"));
    }
}
