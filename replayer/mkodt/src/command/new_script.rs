//! The script of a test that is captured for the first time.

use std::path::{Path, PathBuf};
use std::{fs, io};

use dacapo_process::shell::quoted;
use dacapo_remote::tux::is_file_name;
use dacapo_report::say;
use dacapo_store::NewFile;
use regex::Regex;

use super::config_file::{ConfigFile, FILE_NAME};
use crate::runner::{Suite, Workspace, WorkspaceError};
use crate::suite::parts;
use crate::suite::selection::{Filter, SelectionError, is_name_of};

const VERIFY_COMMENT: &str =
    "# After a capture, run this script a few more times, to see that the new record replays.";

#[derive(Debug, thiserror::Error)]
pub(super) enum NewScriptError {
    #[error(
        "{0}. To have -C write it, say in {FILE_NAME} how to start the application: start = \"PROGRAM\""
    )]
    NoStart(SelectionError),
    #[error("the new test {name:?} needs its framework: name it as one of {choices}")]
    WhichFramework { name: String, choices: String },
    #[error("{0:?} will not do as the name of a new test")]
    NotAName(String),
    #[error(transparent)]
    Workspace(#[from] WorkspaceError),
    #[error("cannot make {}: {}", .0.display(), .1)]
    Make(PathBuf, io::Error),
}

/// A script that we have written. Unless the capture leaves a record or a journal, it is removed
/// again as this is dropped, or a mistyped name would fail every night from then on.
pub(super) struct NewScript {
    path: PathBuf,
    text: String,
    scenario: PathBuf,
}

impl NewScript {
    /// Writes the script if the selection is one name that no test has.
    pub(super) fn provide(
        file: &ConfigFile,
        workspace: &Workspace,
        filter: &Filter,
    ) -> Result<Option<Self>, NewScriptError> {
        let [typed] = &filter.names[..] else {
            return Ok(None);
        };
        if !filter.names_each_test() {
            return Ok(None);
        }
        let listing = workspace.listing(Suite::Full)?;
        // A framework that cannot be listed may have the test.
        if !listing.unlisted.is_empty() {
            return Ok(None);
        }
        // A part borrows the script of a test that includes it.
        if parts::is_part(typed, &listing.tests) {
            return Ok(None);
        }
        let no_test = match filter.apply(listing.tests) {
            Err(error @ (SelectionError::NoTest { .. } | SelectionError::NoFramework(_))) => error,
            _ => return Ok(None),
        };
        let Some(start) = &file.start else {
            return Err(NewScriptError::NoStart(no_test));
        };

        let (framework, name) = match typed.split_once('/') {
            Some((framework, name)) => (Some(framework), name),
            None => (None, typed.as_str()),
        };
        let name = name.strip_suffix(".sh").unwrap_or(name);
        let is_odd =
            name.trim().is_empty() || name.starts_with(['.', '-']) || name.contains(['/', '\\']);
        // There, a name such as `nul` is a device's, whatever its extension.
        if is_odd || (cfg!(windows) && !is_file_name(name)) {
            return Err(NewScriptError::NotAName(name.to_owned()));
        }
        let is_meant =
            |it: &str| filter.admits(it) && framework.is_none_or(|typed| is_name_of(typed, it));
        let home = only_framework(workspace, name, is_meant)?.join("FunctionTests");
        let path = home.join(format!("TestCases/{name}.sh"));
        let text = script_text(&from_any_folder(start, file));
        let written = fs::create_dir_all(home.join("TestCases"))
            .and_then(|()| NewFile::add(&path, text.as_bytes()));
        written.map_err(|error| NewScriptError::Make(path.clone(), error))?;
        let made = path.display();
        say(&format!("Made {made}, with the `start` of {FILE_NAME}."));
        Ok(Some(Self {
            path,
            text,
            scenario: home.join(format!("InputData/{name}.rec")),
        }))
    }
}

impl Drop for NewScript {
    fn drop(&mut self) {
        let entries = fs::read_dir(&self.scenario);
        let has_captured = entries.is_ok_and(|mut entries| entries.next().is_some());
        let is_unchanged = fs::read_to_string(&self.path).is_ok_and(|text| text == self.text);
        if !has_captured && is_unchanged && fs::remove_file(&self.path).is_ok() {
            let path = self.path.display();
            say(&format!("Nothing was captured, so {path} is removed."));
        }
    }
}

/// A script that captures and replays the application which this command starts.
pub(super) fn script_text(start: &str) -> String {
    format!(
        "SetOdtParam TYPE=RECORD\n\
         SetOdtParam Check=effects\n\
         {VERIFY_COMMENT}\n\
         SetOdtParam Verify=capture\n\
         {}\n",
        start.trim()
    )
}

fn only_framework(
    workspace: &Workspace,
    test: &str,
    is_meant: impl Fn(&str) -> bool,
) -> Result<PathBuf, NewScriptError> {
    let name_of = |folder: &Path| {
        let stem = folder.file_stem().unwrap_or_default();
        stem.to_string_lossy().into_owned()
    };
    let all = workspace.frameworks()?;
    let meant: Vec<&PathBuf> = all.iter().filter(|it| is_meant(&name_of(it))).collect();
    if let [only] = meant[..] {
        return Ok(only.clone());
    }
    let ids = all.iter().map(|it| format!("{}/{test}", name_of(it)));
    Err(NewScriptError::WhichFramework {
        name: test.to_owned(),
        choices: ids.collect::<Vec<_>>().join(", "),
    })
}

/// A script runs in its output folder, where `target/debug/app` would lead nowhere.
fn from_any_folder(start: &str, file: &ConfigFile) -> String {
    let start = start.trim();
    // Variables may be set before the program, as in `THEME=dark ./bin/app`.
    let pattern = Regex::new(r"^((?:\w+=[^\s\x22']*\s+)*)([\w.][\w.+-]*/.*)").expect("it is sound");
    let Some(found) = pattern.captures(start) else {
        return start.to_owned();
    };
    let (variables, start) = start.split_at(found[1].len());
    match file.workspace.strip_prefix(&file.folder) {
        Ok(below) => {
            let way_up = "../".repeat(below.components().count());
            format!("{variables}\"$WSROOT\"/{way_up}{start}")
        }
        Err(_) => {
            let folder = quoted(&file.folder.to_string_lossy());
            format!("{variables}{folder}/{start}")
        }
    }
}
