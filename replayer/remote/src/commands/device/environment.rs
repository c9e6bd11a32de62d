//! What an application is told through its environment, on whichever machine it runs.

use std::fs;
use std::path::PathBuf;

use dacapo_protocol::variables;

use crate::commands::arguments::DeviceTestArguments;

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
    let Ok(input) = fs::canonicalize(given) else {
        return Vec::new();
    };
    let reference = input.with_file_name(REFERENCE.name);
    let mut folders = vec![(REFERENCE, reference), (INPUT, input)];
    folders.retain(|(_, path)| path.is_dir());
    folders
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
