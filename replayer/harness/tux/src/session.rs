//! A run with all that surrounds it: its log, its report, its listener and its signals.

use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;
use std::{io, process};

use dacapo_process::{Cancellation, INTERRUPTED};
use dacapo_remote::Sender;
use dacapo_report::files::{Destination, Form, PendingFile};
use dacapo_report::{Report, say};

use crate::arguments::Arguments;
use crate::error::CommandError;
use crate::host::HostContext;
use crate::kato::Kato;
use crate::plan::Part;
use crate::stop::{StopReason, StopWatcher};
use crate::{module, runner};

const DEFAULT_JUNIT_FILE: &str = "TestResults.xml";

/// Runs the cases, and gives the exit code. `modules` are those by which `tux -z` finds the run.
pub(crate) fn run(
    arguments: &Arguments,
    parts: &[Part],
    modules: &[&Path],
) -> Result<u8, CommandError> {
    let cancellation = Cancellation::new();
    let stop = Arc::new(StopWatcher::register(modules, cancellation.clone()));

    // -f names the JUnit file under -m, and otherwise the log.
    let path = arguments.file.clone().unwrap_or(DEFAULT_JUNIT_FILE.into());
    let has_log_file = arguments.file.is_some() && !arguments.junit;
    let unwritable = |error| CommandError::Log {
        path: path.clone(),
        error,
    };
    let junit_destination = Destination {
        form: Form::Junit,
        path: path.clone(),
    };

    // Every output is opened before the first case, so that a long run is not made in vain.
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(unwritable)?;
    }
    let junit = if arguments.junit {
        Some(PendingFile::create(&junit_destination)?)
    } else {
        None
    };
    let sender = Sender::begin(arguments.listener.as_deref())?;
    let log_file = if has_log_file {
        Some(open_log(&path, arguments.append).map_err(unwritable)?)
    } else {
        None
    };

    let is_log_shown = arguments.console || !has_log_file;
    let kato = Kato::new(is_log_shown, log_file, arguments.verbosity);
    let sink = kato.clone();
    module::log_to(move |entry| sink.log(entry));
    // A case in this process cannot be ended alone, so there a signal must still end the process.
    if !arguments.in_process {
        cancellation.cancel_on_signals();
    }
    start_heartbeat(&sender, &kato, &stop, arguments.in_process);

    let context = HostContext {
        kato: &kato,
        stop: &stop,
        in_process: arguments.in_process,
        wait_for_debugger: arguments.wait_for_debugger,
    };
    let started = Instant::now();
    let results = runner::run(parts, &context, &sender);
    let summary = runner::summary(&results);
    kato.write(&summary);
    if !is_log_shown {
        say(&summary);
    }

    // The report is written even if the listener has gone.
    let report = Report::new(results, None, started.elapsed().as_secs_f64());
    let sent = sender.end();
    match junit {
        Some(junit) => junit.save(&report)?,
        None => kato.close().map_err(unwritable)?,
    }
    sent?;
    if cancellation.is_cancelled() {
        return Ok(INTERRUPTED);
    }
    Ok(report.exit_code())
}

fn open_log(path: &Path, append: bool) -> io::Result<File> {
    File::options()
        .create(true)
        .write(true)
        .append(append)
        .truncate(!append)
        .open(path)
}

/// A case that logs is alive. Under `-e`, the same thread ends the process when `-z` asks for it.
fn start_heartbeat(sender: &Sender, kato: &Kato, stop: &Arc<StopWatcher>, in_process: bool) {
    let kato = kato.clone();
    // The thread must not keep the run's entry, which is removed when it is dropped.
    let stop = Arc::downgrade(stop);
    sender.beat(move |_| {
        let must_end_case = |stop: Arc<StopWatcher>| stop.reason_to_end_case().is_some();
        if in_process && stop.upgrade().is_some_and(must_end_case) {
            eprintln!("tux: {}", StopReason::Requested);
            process::exit(1);
        }
        kato.take_activity()
    });
}
