//! A first framework for an application.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use dacapo_process::shell::quoted;

#[derive(Debug, thiserror::Error)]
pub(crate) enum InitError {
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
pub(crate) fn init(workspace: &Path, program: Option<String>) -> Result<String, InitError> {
    let program = program
        .or_else(|| cargo_program(workspace))
        .ok_or(InitError::NoProgram)?;
    if program.is_empty() || program.starts_with(['.', '-']) || program.contains('/') {
        return Err(InitError::NotAName(program));
    }
    let home = workspace.join(format!("{program}.tst/FunctionTests"));
    let script = home.join("TestCases/First.sh");
    let make = || {
        ["TestCases", "InputData", "OutputRef"]
            .iter()
            .try_for_each(|folder| fs::create_dir_all(home.join(folder)))?;
        writeln!(
            File::create_new(&script)?,
            "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\n{}",
            quoted(&program)
        )?;
        let ignore = home.join(".gitignore");
        if ignore.exists() {
            Ok(())
        } else {
            fs::write(ignore, "/Output/\ncapture.crash.rec\n")
        }
    };
    make().map_err(|error| InitError::Make(script.clone(), error))?;
    let folder = if workspace.join("Cargo.toml").exists() {
        " -p target/debug"
    } else {
        ""
    };
    let (script, command) = (
        script.display(),
        format!("mkodt{folder} -s {}", quoted(&format!("{program}/First"))),
    );
    Ok(format!(
        "Made {script}. For another scenario, copy it.\nCapture it:  {command} -C\nReplay it:   {command}"
    ))
}

fn cargo_program(folder: &Path) -> Option<String> {
    let output = Command::new("cargo")
        .args(["metadata", "--no-deps", "--format-version=1"])
        .current_dir(folder)
        .output()
        .ok()?;
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
    let targets = metadata["packages"]
        .as_array()?
        .iter()
        .filter_map(|package| package["targets"].as_array())
        .flatten();
    match targets
        .filter(|target| target["kind"][0] == "bin")
        .collect::<Vec<_>>()[..]
    {
        [only] => only["name"].as_str().map(str::to_owned),
        _ => None,
    }
}
