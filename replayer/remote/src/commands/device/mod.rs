//! `device test`: validate, prepare, launch, listen, clean up.
//!
//! What differs between platforms is behind [`Device`]. The `platform` is chosen by `--app`, whose
//! names `packages` reads, and the platform's programs are run through the `toolbox`.

mod android;
mod apple;
mod device_run;
mod environment;
mod launch;
mod local;
mod outputs;
mod packages;
mod phases;
mod platform;
mod ssh;
mod toolbox;
mod windows;

use std::env;
use std::net::Ipv4Addr;
use std::path::absolute;

use dacapo_protocol::{codes, variables};
use dacapo_report::say;
use tempfile::TempDir;

use self::device_run::DeviceRun;
use self::environment::OUTPUT;
use self::launch::run_and_listen;
use self::outputs::Outputs;
use self::phases::Device;
use self::toolbox::Toolbox;
use super::arguments::DeviceTestArguments;
use super::context::Context;
use super::error::{RemoteError, cannot};
use super::listen::{Awaited, Collector, Listener};
use super::places::set_aside_warning;

/// Carries out `device test`, and gives what came. An error if it could not start.
pub(super) fn run<'a>(
    test: &'a DeviceTestArguments,
    context: Context<'a>,
) -> Result<Collector<'a>, RemoteError> {
    let mut device = platform::choose(test)?;
    toolbox::require(device.tools())?;
    // Even another machine's results arrive on loopback, through a tunnel.
    let listener = Listener::bind(&test.listener, Ipv4Addr::LOCALHOST.into(), context)?;
    let set_aside = outputs::set_aside_unnoted(test);
    let mut collector = Collector::create(&test.listener, context)?;
    for path in set_aside {
        collector.warn(set_aside_warning(&path));
    }
    listener.announce();
    if test.filter.is_none()
        && device.takes_filter()
        && let Some(warning) = inherited_filter_warning()
    {
        collector.warn(warning);
    }

    // From here on an error is a result, so that the reports are written and name it.
    if let Err(error) = run_phases(&mut *device, test, &listener, &mut collector, context) {
        collector.add_run_failure(codes::RECORD, &error.to_string());
    }
    Ok(collector)
}

/// `--dry-run`: prints the commands, runs none, and leaves the last run's reports alone.
pub(super) fn rehearse(
    test: &DeviceTestArguments,
    context: Context<'_>,
) -> Result<(), RemoteError> {
    let mut device = platform::choose(test)?;
    let scratch = scratch_folder(context)?;
    let output = test.listener.results_directory.join(OUTPUT.name);
    let run = DeviceRun {
        test,
        context,
        toolbox: Toolbox::new(test, context),
        port: test.listener.port,
        output: &absolute(&output).map_err(cannot("find", &output))?,
        scratch: scratch.path(),
    };
    device.prepare(&run)?;
    if let Some(launch) = device.launch(&run)? {
        run.toolbox.show(&launch.command);
    }
    device.clean_up(&run);
    say("## That was a dry run: no test has run.");
    Ok(())
}

/// A filter that was left in the shell takes tests out of a run that looks whole.
pub fn inherited_filter_warning() -> Option<String> {
    let filter = variables::get(variables::FILTER)?;
    Some(format!(
        "{} is set, so only the step tests of the filter `{filter}` run",
        variables::FILTER
    ))
}

fn run_phases(
    device: &mut dyn Device,
    test: &DeviceTestArguments,
    listener: &Listener<'_>,
    collector: &mut Collector<'_>,
    context: Context<'_>,
) -> Result<(), RemoteError> {
    let outputs = Outputs::claim(test, collector)?;
    let scratch = scratch_folder(context)?;
    let run = DeviceRun {
        test,
        context,
        toolbox: Toolbox::new(test, context),
        port: listener.port(),
        output: &outputs.folder,
        scratch: scratch.path(),
    };
    let launched = device.prepare(&run).and_then(|()| device.launch(&run));
    let ran = launched.and_then(|launch| match launch {
        Some(launch) => {
            run.toolbox.show(&launch.command);
            run_and_listen(launch, test.app(), &outputs, listener, collector)
        }
        None => {
            listener.listen(Awaited::Clients(1), collector);
            Ok(())
        }
    });
    for error in device.clean_up(&run) {
        collector.warn(error.to_string());
    }
    ran
}

fn scratch_folder(context: Context<'_>) -> Result<TempDir, RemoteError> {
    TempDir::with_prefix(format!("{}-", context.program))
        .map_err(cannot("make a folder in", env::temp_dir()))
}
