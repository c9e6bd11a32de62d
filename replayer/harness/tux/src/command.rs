//! From the arguments to the exit code.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::{env, io};

use clap::{ArgMatches, CommandFactory, FromArgMatches};
use dacapo_remote::Sender;
use dacapo_report::files::{self, Destination, Form, Reports};
use dacapo_report::{redact, try_say};
use dacapo_tux::abi;

use crate::arguments::{Arguments, normalise};
use crate::error::CommandError;
use crate::plan::{self, Part, PlanError, Setup};
use crate::salvage::ShortFlags;
use crate::{list, new_module, session, stop, worker};

pub(crate) fn main() -> u8 {
    execute().unwrap_or_else(CommandError::report)
}

fn execute() -> Result<u8, CommandError> {
    let words = normalise(env::args_os());
    // The matches are kept, since only they say which -d a flag came after.
    let matches = Arguments::command().try_get_matches_from(&words);
    let matches = matches.unwrap_or_else(|error| {
        if error.use_stderr() {
            let flags = ShortFlags::pick(&words);
            void_report(flags.junit_file(), &error);
            if flags.asks_for_run() {
                Sender::tell_all_of_error("tux", flags.listener().as_deref(), &error);
            }
            if redact::print_instead(&error) {
                std::process::exit(error.exit_code());
            }
        }
        error.exit()
    });
    let arguments = Arguments::from_arg_matches(&matches).map_err(PlanError::from)?;
    if arguments.worker {
        worker::serve()?;
    } else if arguments.header {
        try_say(abi::HEADER.trim_end())?;
    } else if let Some(folder) = &arguments.new {
        let source = arguments.dacapo_source.as_deref();
        try_say(&new_module::create(folder, arguments.language, source)?)?;
    } else if let Some(shell) = arguments.completions {
        print_completions(shell)?;
    } else {
        if arguments.list {
            Sender::tell_script_of_listing();
        }
        let ran = checked_plan(&arguments, &matches)
            .inspect_err(|error| void_report(arguments.junit_file(), error))
            .and_then(|parts| execute_on_modules(&arguments, &parts));
        // A script may use -l or -z to ask whether a module is there, or is running.
        let is_run = !arguments.list && arguments.stop.is_none();
        if is_run && let Err(error) = &ran {
            if matches!(error, CommandError::Server(_) | CommandError::NoServer(_)) {
                Sender::tell_script_of_error("tux", error);
            } else {
                Sender::tell_all_of_error("tux", arguments.address(), error);
            }
        }
        return ran;
    }
    Ok(0)
}

/// The last run's report must not pass for that of one which could not start.
fn void_report(file: Option<PathBuf>, reason: impl Display) {
    if let Some(path) = file {
        let form = Form::Junit;
        Reports::void(&[Destination { form, path }], "tux", reason);
    }
}

fn print_completions(shell: clap_complete::Shell) -> io::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "tux", &mut script);
    try_say(&String::from_utf8_lossy(&script))
}

fn checked_plan(arguments: &Arguments, matches: &ArgMatches) -> Result<Vec<Part>, CommandError> {
    if arguments.kernel {
        return Err(CommandError::KernelMode);
    }
    let mut parts = plan::from_flags(matches, Path::new("."))?;
    if let Some(suite) = &arguments.suite {
        parts.extend(plan::from_suite(suite)?);
    }
    // A server may load modules by itself.
    if parts.is_empty() && arguments.server.is_none() {
        return Err(CommandError::NoModule);
    }
    if arguments.in_process && has_module_with_two_setups(&parts) {
        return Err(CommandError::TwoSetups);
    }
    if let Some(file) = &arguments.file {
        let modules = parts.iter().map(|part| &part.setup.path);
        // A module's parameters are its own affair, but often name what it reads.
        let words = parts
            .iter()
            .map(|part| &part.setup.parameters)
            .flat_map(|it| it.split_whitespace().chain([&**it]));
        let named: Vec<PathBuf> = words.map(PathBuf::from).collect();
        files::check_is_no_input(file, modules.chain(&arguments.suite).chain(&named))?;
    }
    Ok(parts)
}

fn execute_on_modules(arguments: &Arguments, parts: &[Part]) -> Result<u8, CommandError> {
    let modules: Vec<&Path> = parts.iter().map(|part| part.setup.path.as_path()).collect();

    if let Some(seconds) = arguments.stop {
        let stopped_runs = stop::request(&modules, seconds)?;
        if stopped_runs == 0 {
            return Err(CommandError::NotRunning);
        }
        return Ok(0);
    }
    if arguments.list {
        list::print(parts, arguments.verbose)?;
        return Ok(0);
    }
    session::run(arguments, parts, &modules)
}

/// DDLX's modules do not count, as each has a process of its own even under `-e`.
fn has_module_with_two_setups(parts: &[Part]) -> bool {
    let setups: Vec<&Setup> = parts
        .iter()
        .map(|part| &part.setup)
        .filter(|setup| !setup.needs_worker())
        .collect();
    let clash = |one: &Setup, other: &Setup| one.path == other.path && one != other;
    setups
        .iter()
        .any(|one| setups.iter().any(|other| clash(one, other)))
}
