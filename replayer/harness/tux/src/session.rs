//! A run with all that surrounds it: its log, its report, its listener and its signals.

use std::io;
use std::path::{Path, absolute};
use std::sync::Arc;

use dacapo_process::Cancellation;
use dacapo_protocol::variables;
use dacapo_remote::Sender;
use dacapo_report::files::{Destination, Form, Reports};
use dacapo_report::{Ledger, Run, warn};

use crate::arguments::Arguments;
use crate::error::CommandError;
use crate::host::HostContext;
use crate::kato::{Kato, LogFile};
use crate::module::Side;
use crate::plan::Part;
use crate::results::Results;
use crate::stop::StopWatcher;
use crate::{module, runner};

/// Runs the cases, and gives the exit code. `modules` are those by which `tux -z` finds the run.
pub(crate) fn run(
    arguments: &Arguments,
    parts: &[Part],
    modules: &[&Path],
) -> Result<u8, CommandError> {
    // Every output is opened before the first case, so that a long run is not made in vain.
    let (mut ledger, reports) = begin_ledger(arguments)?;
    let kato = open_log(arguments)?;
    let sender = Sender::begin(arguments.listener.as_deref())?;
    warn_of_filter(&mut ledger, &sender);
    let results = Results::new(ledger, reports, sender.clone(), kato.clone());

    let cancellation = Cancellation::new();
    let stop = Arc::new(StopWatcher::register(modules, cancellation.clone()));
    if arguments.in_process {
        match module::split()? {
            Some(Side::Parent(journal, status)) => {
                let code = results.conclude_for_child(journal, status)?;
                // A crash ends `tux -e` as it does under a debugger, but with the reports written.
                module::pass_on_signal(status);
                return Ok(code);
            }
            Some(Side::Child(journal)) => results.leave_conclusion_to_parent(journal),
            None => {}
        }
    }
    let context = HostContext {
        kato: &kato,
        stop: &stop,
        in_process: arguments.in_process,
        wait_for_debugger: arguments.wait_for_debugger,
    };
    let sink = kato.clone();
    module::log_to(move |entry| sink.log(entry));
    if arguments.in_process {
        // A case in this process cannot be ended alone, so a signal must still end the process.
        // Nor may a module's `exit(0)` become the run's exit code.
        let results = results.clone();
        module::on_exit(move || results.abandon("the module called exit"));
    } else {
        cancellation.cancel_on_signals();
        dacapo_process::survive_file_limit();
    }
    start_heartbeat(&sender, &context, &stop, results.clone());

    runner::run(parts, &context, &results);
    results.conclude(cancellation.is_cancelled())
}

/// From here on, the JUnit file says that the run is unfinished.
fn begin_ledger(arguments: &Arguments) -> Result<(Ledger, Reports), CommandError> {
    let mut run = Run::begin(arguments.run_id.as_deref());
    let mut destinations = Vec::new();
    if let Some(path) = arguments.junit_file() {
        run = run.with_commit_of(Path::new("."));
        destinations.push(Destination {
            form: Form::Junit,
            // Under `-e`, a case may change the working folder.
            path: absolute(path)?,
        });
    }
    let ledger = Ledger::new("tux", run);
    let reports = Reports::begin(destinations, &ledger)?;
    Ok((ledger, reports))
}

fn open_log(arguments: &Arguments) -> Result<Kato, CommandError> {
    let open = |path| LogFile::open(path, arguments.append);
    let file = arguments.log_file().map(open).transpose()?;
    let console = module::private_copy(io::stdout())?;
    let is_shown = arguments.console || file.is_none();
    Ok(Kato::new(console, is_shown, file, arguments.verbosity))
}

/// `mkodt device test --filter` cannot know that its application is `tux`.
fn warn_of_filter(ledger: &mut Ledger, sender: &Sender) {
    if variables::autorun().is_some() && variables::get(variables::FILTER).is_some() {
        let warning = "a filter picks step tests, and leaves out no case of tux: use its -x";
        warn("tux", warning);
        sender.warn(warning);
        ledger.warn(warning);
    }
}

/// A case that logs is alive. Under `-e`, the same thread ends the process when `-z` asks for it.
fn start_heartbeat(
    sender: &Sender,
    context: &HostContext<'_>,
    stop: &Arc<StopWatcher>,
    results: Results,
) {
    let kato = context.kato.clone();
    let in_process = context.in_process;
    // The thread must not keep the run's entry, which is removed when it is dropped.
    let stop = Arc::downgrade(stop);
    sender.beat(move |_| {
        if in_process
            && let Some(stop) = stop.upgrade()
            && let Some(reason) = stop.reason_to_end_case()
        {
            results.abandon(&reason.to_string());
        }
        kato.take_activity()
    });
}
