//! The names of a scenario's files, and of the folders and variables around it.
//!
//! ```text
//! FunctionTests/
//!   InputData/<Name>.rec/   the scenario
//!   OutputRef/<Name>.*      its baselines
//!   Output/<Name>/          what a run leaves
//! ```

use std::path::{Path, PathBuf};

/// The interactions.
pub const RECORD_FILE: &str = "capture.rec";
/// The same as text, in its place.
pub const STEPS_FILE: &str = "capture.steps";
/// The interactions of a capture that is running, or that ended badly.
pub const JOURNAL_FILE: &str = "capture.crash.rec";
/// The authorised folders.
pub const ENV_FILE: &str = "capture.env";
/// The format version and the component levels.
pub const VERSION_FILE: &str = "capture.ver";

const FRAMEWORK_EXTENSION: &str = "tst";
pub(crate) const TESTS_FOLDER: &str = "FunctionTests";
pub(crate) const INPUT_FOLDER: &str = "InputData";
pub(crate) const BASELINE_FOLDER: &str = "OutputRef";
pub(crate) const OUTPUT_FOLDER: &str = "Output";

pub(crate) const VARIABLE_PREFIX: &str = "ADL_ODT_";
/// The variable that names `InputData`.
pub const INPUT_VARIABLE: &str = "ADL_ODT_IN";
/// The variable by which `mkodt` names the folder whose files it keeps from harm itself.
pub const GUARDED_VARIABLE: &str = "DACAPO_GUARDED";
pub(crate) const BASELINE_VARIABLE: &str = "ADL_ODT_REF";
/// The variable that names the folder of a test's outputs.
pub const OUTPUT_VARIABLE: &str = "ADL_ODT_OUT";
/// Names the test's temporary folder.
pub const TEMPORARY_VARIABLE: &str = "ADL_ODT_TMP";

/// The file that a person means by a record or by its folder.
pub fn record_file(path: &Path) -> PathBuf {
    if path.is_dir() {
        record_in(path)
    } else {
        path.to_owned()
    }
}

/// The record of a scenario's folder, in the form that it has. A new one is binary.
pub fn record_in(folder: &Path) -> PathBuf {
    let text = folder.join(STEPS_FILE);
    // Unlike `exists`, this sees a link that leads nowhere.
    if text.symlink_metadata().is_ok() {
        text
    } else {
        folder.join(RECORD_FILE)
    }
}

/// Whether a file has the name of a scenario's own record, in either form.
pub fn is_own_record(path: &Path) -> bool {
    other_form(path).is_some()
}

/// `capture.steps` beside a `capture.rec`, and the reverse. Neither need exist.
pub fn other_form(record: &Path) -> Option<PathBuf> {
    if record.ends_with(RECORD_FILE) {
        Some(record.with_file_name(STEPS_FILE))
    } else if record.ends_with(STEPS_FILE) {
        Some(record.with_file_name(RECORD_FILE))
    } else {
        None
    }
}

/// The name of a scenario's folder, without `.rec`.
pub(crate) fn scenario_name(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.strip_suffix(".rec").unwrap_or(&name).to_owned()
}

/// Whether a folder is the `FunctionTests` of a `<Framework>.tst`.
pub(crate) fn is_frameworks_tests_folder(folder: &Path) -> bool {
    let extension = folder.parent().and_then(Path::extension);
    folder.ends_with(TESTS_FOLDER)
        && extension.is_some_and(|it| it.eq_ignore_ascii_case(FRAMEWORK_EXTENSION))
}

/// The folder above the `InputData` that a scenario is in. `None` if it is anywhere else.
pub(crate) fn tests_folder(scenario: &Path) -> Option<&Path> {
    let input = scenario.parent()?;
    if input.ends_with(INPUT_FOLDER) {
        input.parent()
    } else {
        None
    }
}
