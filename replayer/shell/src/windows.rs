//! Which shell runs scripts on Windows, and how this program becomes it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{self, Command};
use std::sync::OnceLock;
use std::{env, io};

use crate::{interpreter, tools};

/// As the first argument, it makes the program the shell or the tool that the next one names.
const AS_COMMAND: &str = "--as-command";
/// Names a shell to use instead of ours, such as that of Git for Windows.
const SHELL_VARIABLE: &str = "DACAPO_SHELL";
pub(crate) const SHELL_NAME: &str = "sh";

/// This program, once it is known to heed [`AS_COMMAND`].
static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// If the process was started as the shell or as a tool, does that work and exits.
/// It must come first in `main`.
pub fn serve_if_asked() {
    if let Ok(program) = env::current_exe() {
        PROGRAM.get_or_init(|| program);
    }
    let words: Vec<OsString> = env::args_os().skip(1).collect();
    match &words[..] {
        [flag, name, rest @ ..] if flag == AS_COMMAND && name == SHELL_NAME => {
            process::exit(interpreter::main(rest).into())
        }
        [flag, name, ..] if flag == AS_COMMAND => {
            process::exit(tools::main(&name.to_string_lossy(), words[1..].to_vec()))
        }
        _ => {}
    }
}

/// Whether [`command`] gives our own shell.
pub fn is_built_in() -> bool {
    chosen_shell().is_none() && PROGRAM.get().is_some()
}

/// The shell, which is yet to get its arguments.
///
/// A program that has not called [`serve_if_asked`] needs an `sh` on the `PATH`.
pub fn command() -> Command {
    match (chosen_shell(), own_command(SHELL_NAME)) {
        (Some(shell), _) => Command::new(shell),
        (None, Ok((program, words))) => {
            let mut command = Command::new(program);
            command.args(words);
            command
        }
        (None, Err(_)) => Command::new(SHELL_NAME),
    }
}

/// The program and the first arguments of our shell, or of one of our tools.
pub(crate) fn own_command(name: &str) -> io::Result<(PathBuf, Vec<String>)> {
    let program = PROGRAM.get().ok_or(io::ErrorKind::NotFound)?;
    Ok((
        program.clone(),
        vec![AS_COMMAND.to_owned(), name.to_owned()],
    ))
}

fn chosen_shell() -> Option<OsString> {
    env::var_os(SHELL_VARIABLE).filter(|shell| !shell.is_empty())
}
