//! Keeping a report or a log off the files that tests read, and off those that are read-only.

use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Component, Path, PathBuf};

use dacapo_store::{NewFile, canonical};

use super::error::FileError;
use super::form::STEM;
use super::read::is_shard_name;

/// Those of scripts, records, baselines, data, settings, suites, modules and their source.
const EXTENSIONS: [&str; 15] = [
    "c", "h", "rs", "sh", "rec", "steps", "answers", "effects", "png", "csv", "toml", "tux", "so",
    "dll", "dylib",
];
/// The folders of a framework's `FunctionTests` that are the user's.
const FOLDERS: [&str; 4] = ["TestCases", "SwitchTestCases", "InputData", "OutputRef"];
/// How a program or a library starts on Linux, whatever its name.
const ELF_MAGIC: [u8; 4] = *b"\x7fELF";

/// For a name that was typed. Fails if `output` is read-only, or if it holds something and is one
/// of `inputs` or plainly a file that tests read, or if tests would read it once it is made.
pub fn check_is_no_input<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), FileError> {
    let path = output.to_owned();
    if let Some(real) = real_unless_empty(output) {
        let is_output = |input: &PathBuf| canonical(input).is_ok_and(|input| input == real);
        let is_shard = is_shard_name(&name_of(&real));
        // A link within an input folder may lead out of it.
        let as_typed = path::absolute(output).unwrap_or_default();
        let goes_up = as_typed.components().any(|it| it == Component::ParentDir);
        let is_typed_as_input = !goes_up && is_in_input_folder(&as_typed);
        if inputs.into_iter().any(is_output) || is_shard || is_input(&real) || is_typed_as_input {
            return Err(FileError::Input { path });
        }
    }
    if would_be_input(output) {
        return Err(FileError::Input { path });
    }
    if is_write_protected(output) {
        return Err(FileError::ReadOnly { path });
    }
    Ok(())
}

/// For a name that we chose. Fails if `output` is a link to what is plainly a file that tests read.
pub fn check_link(output: &Path) -> Result<(), FileError> {
    let is_link = output.is_symlink() && !NewFile::is_stream(output);
    if is_link && real_unless_empty(output).is_some_and(|real| is_input(&real)) {
        let path = output.to_owned();
        return Err(FileError::LinkToInput { path });
    }
    Ok(())
}

/// A report with a usual name is ours whatever its mode, which a CI's cache may have changed.
pub(super) fn is_write_protected(output: &Path) -> bool {
    let found = fs::metadata(output);
    let is_read_only = found.is_ok_and(|it| it.is_file() && it.permissions().readonly());
    is_read_only && !name_of(output).starts_with(STEM)
}

/// `None` unless it is a file that holds something.
fn real_unless_empty(output: &Path) -> Option<PathBuf> {
    let holds_something = fs::metadata(output).is_ok_and(|it| it.is_file() && it.len() > 0);
    holds_something.then(|| canonical(output).unwrap_or_else(|_| output.to_owned()))
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

fn is_input(real: &Path) -> bool {
    has_extension_of_input(real)
        || is_in_scenario(real)
        || is_in_input_folder(real)
        || is_program(real)
}

/// Whether a new file of this name would be taken for a script, a record or a baseline.
fn would_be_input(output: &Path) -> bool {
    let path = dacapo_store::real_path(output);
    let is_of_scenario = is_in_scenario(&path) && name_of(&path).starts_with("capture.");
    is_of_scenario || (is_in_input_folder(&path) && has_extension_of_input(&path))
}

/// A scenario's folder need not be in a framework.
fn is_in_scenario(path: &Path) -> bool {
    let extension = path.parent().and_then(Path::extension);
    extension.is_some_and(|it| it.eq_ignore_ascii_case("rec"))
}

fn has_extension_of_input(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS
        .iter()
        .any(|it| extension.eq_ignore_ascii_case(it))
}

fn is_program(path: &Path) -> bool {
    let mut start = [0; ELF_MAGIC.len()];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == ELF_MAGIC
}

fn is_in_input_folder(path: &Path) -> bool {
    let folders = FOLDERS.map(|name| Path::new("FunctionTests").join(name));
    let is_input_folder = |above: &Path| folders.iter().any(|folder| above.ends_with(folder));
    path.ancestors().any(is_input_folder)
}
