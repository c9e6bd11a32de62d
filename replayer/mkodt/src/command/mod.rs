//! The `mkodt` command: from its arguments to its exit code.
//!
//! [`arguments`] turns the command line and the [`config_file`] into a [`Mode`], and nothing else
//! sees a flag. To run tests, a [`session`] begins the [`reports`], a [`Plan`] says which tests, and
//! the [`console`] consumes the run's events.

mod arguments;
mod build;
mod config_file;
mod console;
mod error;
mod git;
mod green_reports;
mod init;
mod merge;
mod mode;
mod new_script;
mod next_command;
mod plan;
pub mod project;
mod reports;
mod review;
mod session;
mod staleness;
mod undo;
mod watch;

use std::env;
use std::process::ExitCode;

use dacapo_protocol::variables::EVENTS;
use dacapo_remote::Sender;
use dacapo_report::{Run, say, try_say, warn};

use self::console::PROGRAM;
use self::error::CommandError;
use self::mode::Mode;
use self::plan::{Place, Plan, Selection};
use self::session::Session;
use crate::runner::{Cancellation, Config};

const SUCCESS: u8 = 0;

/// The `mkodt` command.
pub fn main() -> ExitCode {
    dacapo_shell::serve_if_asked();
    dacapo_process::survive_file_limit();
    let mode = arguments::parse()
        .inspect_err(void_reports)
        .inspect_err(tell_script);
    let sends_results = matches!(
        mode,
        Ok(Mode::Remote(_)) | Err(CommandError::RemoteArguments(_))
    );
    let code = mode.and_then(execute).unwrap_or_else(|error| {
        error.print();
        error.exit_code()
    });
    if code != SUCCESS {
        let warning = lost_code_warning(code);
        Sender::warn_wrapper(&warning);
        if !sends_results {
            Sender::warn_script(warning);
        }
    }
    ExitCode::from(code)
}

/// A script may lose our code, in a pipe or to its next command. It may also want it, so this fails
/// nothing.
fn lost_code_warning(code: u8) -> String {
    let words: Vec<_> = env::args_os().skip(1).collect();
    let arguments = words.join(" ".as_ref());
    format!(
        "the script's own `{PROGRAM} {}` exited with {code}; \
         if that is meant, put `{EVENTS}=` before it",
        arguments.display()
    )
}

/// An error that comes before the reports are begun must not leave those of the last run.
fn void_reports(error: &CommandError) {
    // Asking for the help is an error to clap alone.
    if error.exit_code() != SUCCESS {
        arguments::void_reports(error);
    }
}

/// In a test's script, `listen` and `device test` owe results to the `mkodt` that runs it.
fn tell_script(error: &CommandError) {
    if matches!(error, CommandError::RemoteArguments(_)) && error.exit_code() != SUCCESS {
        Sender::tell_script_of_error(PROGRAM, error);
    }
}

/// Gives the exit code.
fn execute(mode: Mode) -> Result<u8, CommandError> {
    match mode {
        Mode::Run(session) => run(session),
        Mode::Watch(session) => {
            let reread = || arguments::parse_session().inspect_err(void_reports);
            let run_or_tell = |session: Result<Session, CommandError>| {
                if let Err(error) = session.and_then(run) {
                    error.print();
                }
            };
            watch::watch(session, &cancelled_by_signals(), reread, run_or_tell)
                .inspect_err(void_reports)
        }
        Mode::List { selection, config } => list(selection, config),
        Mode::Merge(merge) => {
            merge.reports.check_spares([]).inspect_err(void_reports)?;
            merge.execute()
        }
        Mode::Review(review) => review.execute(),
        Mode::Init(init) => {
            say(&init.execute()?);
            Ok(SUCCESS)
        }
        Mode::UndoLast { workspace } => {
            let undone = undo::undo_last(workspace.as_deref(), &cancelled_by_signals())?;
            say(&undo::describe(&undone));
            Ok(SUCCESS)
        }
        Mode::UndoSelected(selection) => {
            let undone = undo::undo_selected(selection, &cancelled_by_signals())?;
            say(&undo::describe(&undone));
            Ok(SUCCESS)
        }
        Mode::Completions(shell) => {
            try_say(&arguments::completions(shell)).map_err(CommandError::Print)?;
            Ok(SUCCESS)
        }
        Mode::Remote(command) => {
            let code = dacapo_remote::commands::run(&command, "mkodt", &cancelled_by_signals());
            Ok(code)
        }
    }
}

fn cancelled_by_signals() -> Cancellation {
    let cancellation = Cancellation::new();
    cancellation.cancel_on_signals();
    cancellation
}

fn run(session: Session) -> Result<u8, CommandError> {
    session.check_outputs().inspect_err(void_reports)?;
    let place = Place::find(&session.selection, &session.config);
    session.execute(place.inspect_err(void_reports)?, None)
}

/// A list that lacks a framework is an error, as a script may run what it says.
fn list(selection: Selection, config: Config) -> Result<u8, CommandError> {
    Sender::tell_script_of_listing();
    let place = Place::find(&selection, &config)?;
    let part = selection.part(&mut Run::begin(None), &place)?;
    let history = place.history(&config);
    let mut plan = Plan::new(&place, selection, part, config, history)?;
    plan.warn_of_missing_folders();
    for warning in &plan.warnings {
        warn(PROGRAM, warning);
    }
    for test in &plan.tests {
        try_say(&test.id()).map_err(CommandError::Print)?;
    }
    match plan.unlisted.into_iter().next() {
        Some(unlisted) => Err(unlisted.error.into()),
        None => Ok(SUCCESS),
    }
}
