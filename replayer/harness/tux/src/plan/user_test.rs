//! The default command line of a user test.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use dacapo_store::canonical;

use super::error::PlanError;
use super::part::Part;
use super::{suite, words};

/// `line` has `-c`, `-r` and `-x`, for `module` in `folder`. As the Tux manual writes such lines,
/// it may also have `tux`, `-o` and a `-d`.
pub(crate) fn for_user_test(module: &str, line: &str, folder: &Path) -> Result<Part, PlanError> {
    let mut flags: Vec<OsString> = Vec::new();
    let mut has_module = false;
    for (index, word) in words::split_flags(line)?.into_iter().enumerate() {
        let is_parameters = flags.last().is_some_and(|last| last == "-c");
        let is_program = index == 0 && Path::new(&word).file_stem().is_some_and(is_tux);
        if is_parameters || !(is_program || word == "-o") {
            has_module |= !is_parameters && word.as_encoded_bytes().starts_with(b"-d");
            flags.push(word);
        }
    }
    if !has_module {
        flags.insert(0, format!("-d./{module}").into());
    }
    let mut parts = suite::parse(flags, folder)?;
    let sent = canonical(folder).unwrap_or_else(|_| folder.to_owned());
    match parts.pop() {
        // Another library of that name may be on the client's `PATH`, and must not stand in.
        Some(part) if parts.is_empty() && part.setup.path.starts_with(sent) => Ok(part),
        _ => Err(PlanError::NotTheModule(module.to_owned())),
    }
}

fn is_tux(stem: &OsStr) -> bool {
    stem.eq_ignore_ascii_case("tux")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_line_may_be_as_the_manual_writes_it_and_names_only_the_module_that_was_sent() {
        let folder = tempfile::tempdir().unwrap();
        let module = format!("mine{}", std::env::consts::DLL_SUFFIX);
        std::fs::write(folder.path().join(&module), "").unwrap();
        let parse = |line| for_user_test(&module, line, folder.path());
        for line in ["-x2 -c -o", "TUX.exe –O -d mine.dll -x 2 -c -o"] {
            let part = parse(line).unwrap();
            assert_eq!(part.setup.parameters, "-o", "{line}");
            assert_eq!(part.ranges, [2..=2]);
        }
        assert!(parse("").unwrap().ranges.is_empty());
        for line in ["-d other", "-d mine -d mine", "-f log", "stray"] {
            assert!(parse(line).is_err(), "{line}");
        }
    }
}
