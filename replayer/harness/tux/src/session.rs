//! A run with all that surrounds it: its log, its report, its listener and its signals.

use std::io;
use std::path::{Path, absolute};
use std::sync::Arc;

use dacapo_process::Cancellation;
use dacapo_protocol::variables;
use dacapo_remote::tux::{self, ChannelError, Peer, Terms};
use dacapo_remote::{LISTENER_START_TIME, Sender};
use dacapo_report::files::{Destination, Form, Reports};
use dacapo_report::{Ledger, Run, warn};
use gethostname::gethostname;

use crate::arguments::Arguments;
use crate::client::Client;
use crate::error::CommandError;
use crate::host::HostContext;
use crate::kato::{Kato, LogFile};
use crate::module::Side;
use crate::plan::Part;
use crate::results::Results;
use crate::server_link::ServerLink;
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
    let (sender, terms) = connect(arguments, parts)?;
    warn_of_filter(&mut ledger, &sender);
    let results = Results::new(ledger, reports, sender.clone(), kato.clone());

    let cancellation = Cancellation::new();
    let stop = Arc::new(StopWatcher::register(modules, cancellation.clone()));
    // A server is the one that outlives its client, and concludes the run.
    if arguments.in_process && terms.is_none() {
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

    if let Some(terms) = terms {
        let link = ServerLink::default();
        kato.send_to(link.clone());
        results.send_to(link.clone());
        let machine = || gethostname().to_string_lossy().into_owned();
        let client = Client {
            address: arguments.address().unwrap_or_default(),
            name: arguments.name.clone().unwrap_or_else(machine),
            reconnect_timeout: arguments.reconnect_timeout,
            terms,
            link: &link,
            stop: &stop,
        };
        client.run(parts, &context, &results);
    } else {
        runner::run(parts, &context, &results);
    }
    results.conclude(cancellation.is_cancelled())
}

/// Gives the server's terms too, if `-t` has reached one. The client connects anew once its modules
/// are loaded.
fn connect(arguments: &Arguments, parts: &[Part]) -> Result<(Sender, Option<Terms>), CommandError> {
    let Some(address) = &arguments.server else {
        return Ok((Sender::begin(arguments.listener.as_deref())?, None));
    };
    match tux::connect(address, LISTENER_START_TIME) {
        Ok(Peer::Server(connection)) => Ok((Sender::begin_on(None)?, Some(connection.terms))),
        Ok(Peer::Listener(_)) if parts.is_empty() => Err(CommandError::NoModule),
        Ok(Peer::Listener(socket)) => Ok((Sender::begin_on(Some(socket))?, None)),
        Err(ChannelError::Io(error)) if parts.is_empty() => Err(CommandError::NoServer(error)),
        Err(ChannelError::Io(error)) => Err(error.into()),
        Err(error) => Err(CommandError::Server(error)),
    }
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
    let kato = Kato::new(console, is_shown, file, arguments.verbosity);
    if arguments.junit {
        kato.keep_for_junit();
    }
    Ok(kato)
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
