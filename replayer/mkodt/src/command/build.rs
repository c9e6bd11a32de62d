//! Building the application before its tests, by the command in `mkodt.toml`.

use std::io;

use dacapo_process::{Cancellation, Ending, Supervisor, new_mark};
use dacapo_report::redact::Inbox;
use dacapo_report::say_error;

use super::config_file::{ConfigFile, FILE_NAME};
use super::console::{PROGRAM, Verbosity, show_build_output};
use crate::local::script;

#[derive(Debug, thiserror::Error)]
pub(super) enum BuildError {
    #[error("cannot start the build of {FILE_NAME}: {0}")]
    Start(#[from] io::Error),
    /// The output is empty if it has been shown as it came.
    #[error("the build of {FILE_NAME} failed with code {code}, so no test was run{output}")]
    Failed { code: u8, output: String },
    #[error("the build was interrupted, so no test was run")]
    Interrupted,
}

/// Runs the file's `build`, if it has one. A failure must stop the run, or the tests would pass on
/// the last program that did build.
pub(super) fn run(
    file: &ConfigFile,
    verbosity: Verbosity,
    cancellation: &Cancellation,
) -> Result<(), BuildError> {
    let Some(line) = &file.build else {
        return Ok(());
    };
    let is_shown = verbosity == Verbosity::Normal;
    let private_folder = tempfile::tempdir()?;
    let mut supervisor = Supervisor {
        mark: &new_mark(),
        traces: tempfile::tempfile()?,
        echo: None,
        inbox: Some(Inbox::create(private_folder.path().join("secrets"))?),
    };
    if is_shown {
        say_error!("{PROGRAM}: building, as {FILE_NAME} says");
        supervisor.echo = Some(Box::new(show_build_output));
    }
    let mut command = dacapo_shell::command();
    // With `-e`, a build of several lines ends at the first that fails. The trap tells us of the
    // secrets that it has exported, since the end of its output may go into the reports.
    let send_secrets = script::send_secrets();
    let program = format!(
        "dacapo_secrets() {{\n{send_secrets}\n}}\n\
         trap '{{ dacapo_secrets || :; }} 2>/dev/null' EXIT\n\
         eval \"$1\""
    );
    command.args(["-ec", &program, "build", line]);
    command.current_dir(&file.folder);

    let reason_to_stop = |_| cancellation.is_cancelled().then_some(());
    let (ending, printed) = supervisor.run(command, reason_to_stop)?;
    match ending {
        Ending::Exited(0) => Ok(()),
        Ending::Exited(code) => Err(BuildError::Failed {
            code,
            output: match printed.tail.trim_end() {
                tail if is_shown || tail.is_empty() => String::new(),
                tail => format!(". Its output ends:\n{tail}"),
            },
        }),
        Ending::Stopped(()) => Err(BuildError::Interrupted),
    }
}
