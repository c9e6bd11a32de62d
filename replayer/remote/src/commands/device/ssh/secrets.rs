//! Passwords for the other machine.
//!
//! They go to the start script's standard input, and so are on no command line and on no disk.

use std::io::{self, PipeReader, Write};
use std::thread;

use dacapo_process::shell::quoted;
use dacapo_report::say;
use dacapo_store::Secrets;

/// An `export` line for each password in our environment. Says which there are.
pub(super) fn as_input(host: &str) -> io::Result<PipeReader> {
    let mut names = Vec::new();
    let mut script = String::new();
    for (name, value) in dacapo_store::environment() {
        if Secrets::is_variable(&name) && is_shell_name(&name) {
            script.push_str(&format!("export {name}={}\n", quoted(&value)));
            names.push(name);
        }
    }
    if !names.is_empty() {
        say(&format!("## Passing {} to {host}", names.join(", ")));
    }

    let (reader, mut writer) = io::pipe()?;
    // A pipe may hold less than the script, and `ssh` has not begun to read.
    thread::Builder::new().spawn(move || writer.write_all(script.as_bytes()))?;
    Ok(reader)
}

/// No record can name any other variable.
fn is_shell_name(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
