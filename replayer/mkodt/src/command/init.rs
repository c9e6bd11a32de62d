//! A first framework for an application.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use dacapo_process::shell::quoted;
use dacapo_report::warn;
use dacapo_store::NewFile;

use super::git;

const VERIFY_COMMENT: &str =
    "# After a capture, run this script a few more times, to see that the new record replays.";

#[derive(Debug, thiserror::Error)]
pub(super) enum InitError {
    #[error(
        "there is no Cargo package with one program here; name the program: mkodt --init PROGRAM"
    )]
    NoProgram,
    #[error(
        "{0:?} is not the name of a program; give its name alone, and its folder later with -p"
    )]
    NotAName(String),
    #[error("cannot make {}: {}", .0.display(), .1)]
    Make(PathBuf, io::Error),
}

/// Makes `<program>.tst` in the workspace, and says what to do next. It replaces nothing.
pub(super) fn init(workspace: &Path, program: Option<String>) -> Result<String, InitError> {
    let program = program
        .or_else(|| cargo_program(workspace))
        .ok_or(InitError::NoProgram)?;
    // It must do as the name of a folder that is not hidden, and as the value of `-s`.
    if program.is_empty() || program.starts_with(['.', '-']) || program.contains('/') {
        return Err(InitError::NotAName(program));
    }
    let home = workspace.join(format!("{program}.tst/FunctionTests"));
    let script = home.join("TestCases/First.sh");
    if let Err(error) = make_framework(&home, &script, &program) {
        return Err(InitError::Make(script, error));
    }

    let git_news = tell_git(workspace);

    let mut command = "mkodt".to_owned();
    if workspace.join("Cargo.toml").exists() {
        command += " -p target/debug";
    }
    command += &format!(" -s {}", quoted(&format!("{program}/First")));
    Ok(format!(
        "Made {}. For another scenario, copy it.\n\
         {git_news}\
         Capture it:  {command} -C\n\
         Replay it:   {command}",
        script.display()
    ))
}

fn make_framework(home: &Path, script: &Path, program: &str) -> io::Result<()> {
    for folder in ["TestCases", "InputData", "OutputRef"] {
        fs::create_dir_all(home.join(folder))?;
    }
    let mut text = Vec::new();
    writeln!(text, "SetOdtParam TYPE=RECORD")?;
    writeln!(text, "SetOdtParam Check=effects")?;
    writeln!(text, "{VERIFY_COMMENT}")?;
    writeln!(text, "SetOdtParam Verify=capture")?;
    writeln!(text, "{}", quoted(program))?;
    NewFile::add(script, &text)
}

/// Gives a line for each file that it has added to. The framework is of use without them, so one
/// that cannot be written is only warned of.
fn tell_git(workspace: &Path) -> String {
    let mut news = String::new();
    for (name, lines) in git::FILES {
        let path = workspace.join(name);
        match git::add_lines(&path, lines) {
            Ok(true) => news += &format!("Added dacapo's lines to {}.\n", path.display()),
            Ok(false) => {}
            Err(error) => {
                let path = path.display();
                warn("mkodt", format!("cannot add {lines:?} to {path}: {error}"));
            }
        }
    }
    news
}

/// The program of the Cargo package in a folder, if it has exactly one.
fn cargo_program(folder: &Path) -> Option<String> {
    let output = Command::new("cargo")
        .args(["metadata", "--no-deps", "--format-version=1"])
        .current_dir(folder)
        .output()
        .ok()?;
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
    let packages = metadata["packages"].as_array()?.iter();
    let targets = packages.filter_map(|package| package["targets"].as_array());
    let programs: Vec<_> = targets
        .flatten()
        .filter(|target| target["kind"][0] == "bin")
        .collect();
    match programs[..] {
        [only] => only["name"].as_str().map(str::to_owned),
        _ => None,
    }
}
