//! Editing a record, with `recordtools`.
//!
//! That command prints its warnings, takes Ctrl-C and may exit. So it runs in a process of its own,
//! which is this program again.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, fs};

use dacapo_format::steps::{is_steps_file, saved_like};
use dacapo_store::{NewFile, STEPS_FILE, read_text, redact};
use mkodt::project::ListedStep;

use super::workspace::Backend;
use crate::messages::Outcome;
use crate::messages::scenarios::{DoneEdit, NewText, StepOf};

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

    pub(crate) fn delete_step(&self, wanted: &StepOf) -> Outcome<DoneEdit> {
        let step = self.find_step(wanted)?;
        let flag = format!("--delete={}", step.key);
        let printed = recordtools([
            flag.as_ref(),
            step.record.as_os_str(),
            "--in-place".as_ref(),
        ])?;
        Ok(self.outdate(step.record, &printed))
    }

    /// The test's own record, as lines.
    pub(crate) fn text(&self, test: &str) -> Outcome<String> {
        let record = self.record_of(test)?;
        let printed = match recordtools(["-Text".as_ref(), record.as_os_str()]) {
            Ok(printed) => printed,
            // A line with a slip in it can be mended here too.
            Err(error) if is_steps_file(&record) => {
                let text = read_text(&record).ok();
                return text.filter(|it| redact::text(it) == *it).ok_or(error);
            }
            Err(error) => return Err(error),
        };
        // It has masked a secret, and to save that text would change the record unasked.
        if !printed.warnings.is_empty() {
            return Err(printed.warnings);
        }
        Ok(printed.output)
    }

    /// The record keeps its form, binary or text, and a text its encoding and its line ends.
    pub(crate) fn save_text(&self, edit: &NewText) -> Outcome<DoneEdit> {
        if self.text(&edit.test)? != edit.old {
            return Err(CHANGED.to_owned());
        }
        let record = self.record_of(&edit.test)?;
        let folder = tempfile::tempdir().map_err(|it| it.to_string())?;
        let draft = folder.path().join(STEPS_FILE);
        let mut model = Vec::new();
        if is_steps_file(&record) {
            model = fs::read(&record).map_err(|it| it.to_string())?;
        }
        NewFile::add(&draft, &saved_like(&edit.new, &model)).map_err(|it| it.to_string())?;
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
        Ok(self.outdate(record, &printed))
    }

    fn outdate(&self, record: PathBuf, printed: &Printed) -> DoneEdit {
        let tests = self.project().tests_that_use(&[record]);
        for test in &tests {
            self.remember(test.clone(), None);
        }
        let said = printed.all();
        DoneEdit { said, tests }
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
