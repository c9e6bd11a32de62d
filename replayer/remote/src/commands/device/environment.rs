//! What an application is told through its environment, on whichever machine it runs.

use std::fs;
use std::path::PathBuf;

use dacapo_protocol::variables;
use dacapo_store::canonical;

use super::device_run::DeviceRun;
use crate::commands::arguments::DeviceTestArguments;
use crate::commands::error::{RemoteError, cannot};

/// One of the folders that tests use.
#[derive(Clone, Copy)]
pub(super) struct TestFolder {
    /// The variable that holds its path.
    pub(super) variable: &'static str,
    /// Its usual name.
    pub(super) name: &'static str,
}

const INPUT: TestFolder = TestFolder {
    variable: "ADL_ODT_IN",
    name: "InputData",
};
const REFERENCE: TestFolder = TestFolder {
    variable: "ADL_ODT_REF",
    name: "OutputRef",
};
pub(super) const OUTPUT: TestFolder = TestFolder {
    variable: "ADL_ODT_OUT",
    name: "Output",
};
pub(super) const TEMPORARY: TestFolder = TestFolder {
    variable: "ADL_ODT_TMP",
    name: "tmp",
};

/// The folders that the tests read, each with its place on this machine.
pub(super) fn data_folders(test: &DeviceTestArguments) -> Vec<(TestFolder, PathBuf)> {
    let Some(given) = &test.input_data else {
        return Vec::new();
    };
    // A path such as `.` has no siblings until it is made whole.
    let Ok(input) = canonical(given) else {
        return Vec::new();
    };
    let reference = input.with_file_name(REFERENCE.name);
    let mut folders = vec![(REFERENCE, reference), (INPUT, input)];
    folders.retain(|(_, path)| path.is_dir());
    folders
}

/// All the folders, each with its variable, for an application that has this machine's files.
pub(super) fn folders_here(
    run: &DeviceRun<'_>,
) -> Result<Vec<(&'static str, PathBuf)>, RemoteError> {
    let temporary = run.scratch.join(TEMPORARY.name);
    fs::create_dir_all(&temporary).map_err(cannot("make", &temporary))?;
    let mut folders = data_folders(run.test);
    folders.extend([(OUTPUT, run.output.to_owned()), (TEMPORARY, temporary)]);
    let named = folders
        .into_iter()
        .map(|(folder, path)| (folder.variable, path));
    Ok(named.collect())
}

/// What tells an application to run its tests, and where to send the results.
pub(super) fn autorun_variables(
    test: &DeviceTestArguments,
    port: u16,
) -> Vec<(&'static str, String)> {
    let mut all = vec![
        (variables::AUTORUN, "1".to_owned()),
        (variables::PORT, port.to_string()),
        (variables::HOSTS, "127.0.0.1".to_owned()),
    ];
    // Another machine inherits nothing, so a filter in our own environment is passed on.
    let inherited = variables::get(variables::FILTER);
    if let Some(filter) = test.filter.clone().or(inherited) {
        all.push((variables::FILTER, filter));
    }
    all
}

/// The same as DeviceRunners' flags, with the application's own arguments, in one line of Windows.
/// A packaged application inherits no environment.
pub(super) fn autorun_command_line(run: &DeviceRun<'_>) -> String {
    let mut words = Vec::new();
    for (variable, value) in autorun_variables(run.test, run.port) {
        words.push(format!("--{}", variable.to_lowercase().replace('_', "-")));
        if variable != variables::AUTORUN {
            words.push(windows_word(&value));
        }
    }
    words.extend(run.test.arguments.iter().map(|word| windows_word(word)));
    words.join(" ")
}

/// A word as `CommandLineToArgvW` must be given it. Only before a quote is a backslash an escape.
fn windows_word(word: &str) -> String {
    if !word.is_empty() && !word.contains([' ', '\t', '\n', '"']) {
        return word.to_owned();
    }
    let with_ending_doubled = |piece: &str| {
        let ending = &piece[piece.trim_end_matches('\\').len()..];
        format!("{piece}{ending}")
    };
    let pieces = Vec::from_iter(word.split('"').map(with_ending_doubled));
    format!(r#""{}""#, pieces.join(r#"\""#))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_stays_one_in_a_command_line_of_windows() {
        for (word, spelt) in [
            (r"C:\a\", r"C:\a\"),
            ("", r#""""#),
            (r"a b\", r#""a b\\""#),
            (r#"a\" \b"#, r#""a\\\" \b""#),
        ] {
            assert_eq!(windows_word(word), spelt);
        }
    }
}
