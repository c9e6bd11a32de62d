//! What git must be told of a workspace.

use std::path::Path;
use std::{fs, io};

use dacapo_report::warn;
use dacapo_store::NewFile;

/// With `core.autocrlf`, git would change the files that a test opens, and those that it compares
/// byte by byte. A shell cannot read a script with carriage returns that another script calls.
const ATTRIBUTES: [&str; 6] = [
    "**/FunctionTests/InputData/** -text",
    "**/FunctionTests/OutputRef/** -text",
    "**/FunctionTests/**/*.sh text=auto eol=lf",
    "capture.rec binary diff=dacapo",
    "capture.steps text=auto eol=lf",
    "capture.answers text=auto eol=lf",
];

/// What runs leave.
const IGNORED: [&str; 6] = [
    "**/FunctionTests/Output/",
    "capture.crash*.rec",
    "capture.crash*.answers",
    "/TestResults*",
    ".mkodt/",
    ".dacapo/",
];

const HEADING: &str = "# dacapo";

/// Adds what git's files at the root of a workspace lack. Says what it did, in whole lines.
pub(super) fn tell(workspace: &Path, also_ignored: Option<&str>) -> String {
    let ignored: Vec<&str> = IGNORED.into_iter().chain(also_ignored).collect();
    tell_file(workspace, ".gitattributes", &ATTRIBUTES)
        + &tell_file(workspace, ".gitignore", &ignored)
}

/// Adds lines to one of git's files, and gives a line of news if it lacked any.
///
/// A framework is of use without them, so a file that cannot be written is only warned of.
fn tell_file(workspace: &Path, name: &str, lines: &[&str]) -> String {
    let path = workspace.join(name);
    match add_lines(&path, lines) {
        Ok(true) => return format!("Added dacapo's lines to {}.\n", path.display()),
        Ok(false) => {}
        Err(error) => {
            let path = path.display();
            warn("mkodt", format!("cannot add {lines:?} to {path}: {error}"));
        }
    }
    String::new()
}

/// Adds the lines that a file lacks, after all that it has. Gives whether there were any.
fn add_lines(path: &Path, lines: &[&str]) -> io::Result<bool> {
    // Git reads these files as bytes, so they need not be UTF-8.
    let mut bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read?,
    };
    if bytes.contains(&0) {
        let reason = "it is in UTF-16, which git cannot read; save it as UTF-8";
        return Err(io::Error::new(io::ErrorKind::InvalidData, reason));
    }
    let text = String::from_utf8_lossy(&bytes);
    let present: Vec<&str> = text.trim_start_matches('\u{FEFF}').lines().collect();
    let is_lacking = |line: &&str| present.iter().all(|it| it.trim_end() != *line);
    let lacking: Vec<&str> = lines.iter().copied().filter(is_lacking).collect();
    if lacking.is_empty() {
        return Ok(false);
    }

    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut addition = String::new();
    if !text.is_empty() {
        // An editor may have left the last line without its end.
        let blank_lines = if text.ends_with('\n') { 1 } else { 2 };
        addition += &line_end.repeat(blank_lines);
    }
    for line in [HEADING].into_iter().chain(lacking) {
        addition += line;
        addition += line_end;
    }
    bytes.extend_from_slice(addition.as_bytes());
    NewFile::replace(path, &bytes)?;
    Ok(true)
}
