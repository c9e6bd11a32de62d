//! `device test`: validate, prepare, launch, listen, clean up.

mod environment;
mod launch;
mod outputs;
mod ssh;
mod validate;

use std::net::Ipv4Addr;
use std::path::{Path, absolute};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use dacapo_protocol::{codes, variables};
use dacapo_store::redact::Inbox;

use self::environment::{OUTPUT, TEMPORARY};
use self::launch::{Launch, run_and_listen};
use self::outputs::Outputs;
use self::ssh::Session;
use super::arguments::DeviceTestArguments;
use super::context::Context;
use super::error::{RemoteError, cannot};
use super::listen::{Collector, Listener};
use super::places::set_aside_warning;

/// Takes the application's secrets, in the scratch folder.
const INBOX_FILE: &str = "secrets";

/// Carries out `device test`, and gives what came. An error if it could not start.
pub(super) fn run<'a>(
    test: &'a DeviceTestArguments,
    context: Context<'a>,
) -> Result<Collector<'a>, RemoteError> {
    validate::validate(test)?;
    // Even another machine's results arrive on loopback, through ssh's tunnel.
    let listener = Listener::bind(&test.listener, Ipv4Addr::LOCALHOST.into(), context)?;
    let set_aside = outputs::set_aside_unnoted(test);
    let mut collector = Collector::create(&test.listener, context)?;
    for path in set_aside {
        collector.warn(set_aside_warning(&path));
    }
    listener.announce();
    if test.filter.is_none()
        && let Some(warning) = inherited_filter_warning()
    {
        collector.warn(warning);
    }

    // From here on an error is a result, so that the reports are written and name it.
    if let Err(error) = run_application(test, &listener, &mut collector, context) {
        collector.add_run_failure(codes::RECORD, &error.to_string());
    }
    Ok(collector)
}

/// A filter that was left in the shell takes tests out of a run that looks whole.
pub fn inherited_filter_warning() -> Option<String> {
    let filter = variables::get(variables::FILTER)?;
    Some(format!(
        "{} is set, so only the step tests of the filter `{filter}` run",
        variables::FILTER
    ))
}

fn run_application(
    test: &DeviceTestArguments,
    listener: &Listener<'_>,
    collector: &mut Collector<'_>,
    context: Context<'_>,
) -> Result<(), RemoteError> {
    let outputs = Outputs::claim(test, collector)?;
    let scratch = tempfile::TempDir::with_prefix(format!("{}-", context.program))
        .map_err(cannot("make a folder in", env::temp_dir()))?;

    let Some(host) = &test.ssh else {
        // The inbox is beside the application's folder, which is its own to empty.
        let temporary = scratch.path().join(TEMPORARY.name);
        fs::create_dir(&temporary).map_err(cannot("make", &temporary))?;
        let command = local_command(test, listener.port(), &outputs.folder, &temporary)?;
        let inbox = Inbox::create(scratch.path().join(INBOX_FILE))
            .map_err(cannot("make a file in", scratch.path()))?;
        let launch = Launch {
            command,
            input: Stdio::null(),
            lag: Duration::ZERO,
            inbox: Some(inbox),
            relay: None,
        };
        return run_and_listen(launch, &test.app, &outputs, listener, collector);
    };
    let session = Session::open(test, host, scratch.path(), context)?;
    let launch = session.deploy(listener.port())?;
    let ran = run_and_listen(launch, &test.app, &outputs, listener, collector);
    // The output is wanted most when the run has gone wrong.
    if let Err(error) = session.fetch_output(&outputs.folder) {
        collector.warn(error.to_string());
    }
    ran
}

fn local_command(
    test: &DeviceTestArguments,
    port: u16,
    output: &Path,
    temporary: &Path,
) -> Result<Command, RemoteError> {
    // A bare name would be looked for on the PATH.
    let program = absolute(&test.app).map_err(cannot("find", &test.app))?;
    let mut command = Command::new(program);
    command.args(&test.arguments);
    command.envs(environment::autorun_variables(test, port));
    for (folder, path) in environment::data_folders(test) {
        command.env(folder.variable, path);
    }
    command.env(OUTPUT.variable, output);
    command.env(TEMPORARY.variable, temporary);

    // Inside a test's script, these are meant for the script's own programs.
    for inherited in [variables::EVENTS, variables::CAPTURE, variables::REPLAY] {
        command.env_remove(inherited);
    }
    Ok(command)
}
