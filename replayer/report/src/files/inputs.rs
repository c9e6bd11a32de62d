//! Keeping a report or a log whose name was typed off the files that tests read.

use std::fs;
use std::path::{Path, PathBuf};

use super::error::FileError;
use super::read::is_shard_name;

/// Those of scripts, records, baselines and suites.
const EXTENSIONS: [&str; 4] = ["sh", "rec", "effects", "tux"];
/// The folders of a framework's `FunctionTests` that are the user's.
const FOLDERS: [&str; 4] = ["TestCases", "SwitchTestCases", "InputData", "OutputRef"];

/// Fails if `output` holds something, and is one of `inputs` or plainly a file that tests read.
pub fn check_is_no_input<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), FileError> {
    let holds_something = fs::metadata(output).is_ok_and(|it| it.is_file() && it.len() > 0);
    if !holds_something {
        return Ok(());
    }
    let real = fs::canonicalize(output).unwrap_or_else(|_| output.to_owned());
    let is_output = |input: &PathBuf| fs::canonicalize(input).is_ok_and(|input| input == real);
    if inputs.into_iter().any(is_output) || has_name_of_input(&real) || is_in_input_folder(&real) {
        let path = output.to_owned();
        return Err(FileError::Input { path });
    }
    Ok(())
}

fn has_name_of_input(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    is_shard_name(&name)
        || EXTENSIONS
            .iter()
            .any(|it| extension.eq_ignore_ascii_case(it))
}

fn is_in_input_folder(path: &Path) -> bool {
    let folders = FOLDERS.map(|name| Path::new("FunctionTests").join(name));
    let is_input_folder = |above: &Path| folders.iter().any(|folder| above.ends_with(folder));
    path.ancestors().any(is_input_folder)
}
