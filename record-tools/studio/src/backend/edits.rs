//! Editing a record, with `recordtools`.
//!
//! That command prints its warnings, takes Ctrl-C and may exit. So it runs in a process of its own,
//! which is this program again.

use std::env;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use dacapo_store::{NewFile, STEPS_FILE};
use mkodt::project::ListedStep;

use super::workspace::Backend;
use crate::messages::Outcome;
use crate::messages::scenarios::{NewText, StepOf};

/// As the first argument, it makes this program `recordtools`.
pub(crate) const AS_RECORDTOOLS: &str = "--as-recordtools";
const CHANGED: &str = "The record has changed since it was shown, so nothing was done.";

/// What the command has printed.
struct Printed {
    output: String,
    warnings: String,
}

impl Printed {
    fn all(&self) -> String {
        format!("{}{}", self.warnings, self.output)
            .trim()
            .to_owned()
    }
}

impl Backend {
    /// An error if the record no longer has it as it was shown.
    pub(super) fn find_step(&self, wanted: &StepOf) -> Outcome<ListedStep> {
        let steps = self.project().steps(&wanted.test);
        let steps = steps.map_err(|it| it.to_string())?.steps?;
        let mut alike = steps.iter().filter(|it| it.id == wanted.id);
        let step = alike.next().filter(|it| it.words == wanted.words);
        let step = step.ok_or(CHANGED)?;
        if alike.next().is_some() {
            return Err(format!(
                "Several steps have the ID {}: edit the text instead.",
                step.id
            ));
        }
        Ok(step.clone())
    }

    /// Gives what the command says of it.
    pub(crate) fn delete_step(&self, wanted: &StepOf) -> Outcome<String> {
        let step = self.find_step(wanted)?;
        let flag = format!("--delete={}", step.key);
        let printed = recordtools([
            flag.as_ref(),
            step.record.as_os_str(),
            "--in-place".as_ref(),
        ])?;
        self.remember(wanted.test.clone(), None);
        Ok(printed.all())
    }

    /// The test's own record, as lines.
    pub(crate) fn text(&self, test: &str) -> Outcome<String> {
        let printed = recordtools(["-Text".as_ref(), self.record_of(test)?.as_os_str()])?;
        // It has masked a secret, and to save that text would change the record unasked.
        if !printed.warnings.is_empty() {
            return Err(printed.warnings);
        }
        Ok(printed.output)
    }

    /// The record keeps its form, binary or text. Gives what the command says of it.
    pub(crate) fn save_text(&self, edit: &NewText) -> Outcome<String> {
        if self.text(&edit.test)? != edit.old {
            return Err(CHANGED.to_owned());
        }
        let record = self.record_of(&edit.test)?;
        let folder = tempfile::tempdir().map_err(|it| it.to_string())?;
        let draft = folder.path().join(STEPS_FILE);
        NewFile::add(&draft, edit.new.as_bytes()).map_err(|it| it.to_string())?;
        let imported = recordtools([
            "-Import".as_ref(),
            draft.as_os_str(),
            "-d".as_ref(),
            record.as_os_str(),
            "--in-place".as_ref(),
        ]);
        // The person knows the draft only as the text in the window.
        let draft = draft.display().to_string();
        let printed = imported.map_err(|error| error.replace(&draft, "the text"))?;
        self.remember(edit.test.clone(), None);
        Ok(printed.all())
    }

    fn record_of(&self, test: &str) -> Outcome<PathBuf> {
        let steps = self.project().steps(test).map_err(|it| it.to_string())?;
        steps.record.ok_or_else(|| format!("{test} has no record."))
    }
}

fn recordtools<const N: usize>(words: [&OsStr; N]) -> Outcome<Printed> {
    let output = env::current_exe().and_then(|program| {
        let mut command = Command::new(program);
        command.arg(AS_RECORDTOOLS).args(words).stdin(Stdio::null());
        command.output()
    });
    let output = output.map_err(|error| format!("cannot start recordtools: {error}"))?;
    let warnings = String::from_utf8_lossy(&output.stderr).replace("recordtools: ", "");
    if !output.status.success() {
        return Err(warnings.trim().to_owned());
    }
    Ok(Printed {
        output: String::from_utf8_lossy(&output.stdout).into_owned(),
        warnings,
    })
}
