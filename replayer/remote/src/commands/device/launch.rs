//! Running the application, or the `ssh` that stands for it, while the listener listens.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::thread;

use dacapo_process::system::kill_marked;
use dacapo_process::{Cancellation, Ending, Supervisor, new_mark};
use dacapo_report::{last_lines, say};

use crate::commands::context::Context;
use crate::commands::error::{RemoteError, cannot};
use crate::commands::listen::{Awaited, Collector, Listener, ProcessEnd};

/// The one reason for which the application is stopped.
struct ListenerFinished;

/// Returns when the application has ended, and all that it started.
pub(super) fn run_and_listen(
    command: Command,
    log: &Path,
    listener: &Listener<'_>,
    collector: &mut Collector<'_>,
    context: Context<'_>,
) -> Result<(), RemoteError> {
    let program = PathBuf::from(command.get_program());
    let mark = new_mark();
    let supervisor = Supervisor {
        mark: &mark,
        traces: File::create(log).map_err(cannot("write", log))?,
        inbox: None,
        echo: None,
    };

    let stop = Cancellation::new();
    let ended = OnceLock::new();
    let supervise = || {
        let reason_to_stop = |_| stop.is_cancelled().then_some(ListenerFinished);
        ended.get_or_init(|| supervisor.run(command, reason_to_stop));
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
    let Some(Ok((ending, printed))) = ended.into_inner() else {
        return Ok(());
    };
    judge_ending(&ending, collector, context);
    if collector.is_incomplete() && !printed.tail.is_empty() {
        show_tail(log, &printed.tail);
    }
    match printed.error {
        Some(error) => Err(cannot("write", log)(error)),
        None => Ok(()),
    }
}

/// Speaks of the application's end where its results do not explain it.
fn judge_ending(
    ending: &Ending<ListenerFinished>,
    collector: &mut Collector<'_>,
    context: Context<'_>,
) {
    match *ending {
        Ending::Exited(code) => {
            if code != 0 && !collector.has_failure() {
                let cause = format!("the application exited with {code}, though no test failed");
                collector.add_run_failure(code, &cause);
            }
        }
        Ending::Stopped(ListenerFinished) => {
            if !collector.is_incomplete() {
                context.warn("the application outlived its tests, and was ended");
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
