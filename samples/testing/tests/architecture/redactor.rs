//! No code prints past the redactor.
//!
//! A message goes out by `say`, `say_error!` or `warn`, which mask it.

use regex::Regex;

use crate::repository::{crates, source_files};

/// The files that may use a standard stream, each with the reason why that shows no secret.
const DOORS: &[(&str, &str)] = &[
    (
        "record-tools/store/src/redact/known.rs",
        "it is `say_error!`",
    ),
    (
        "recorder/bar/src/main.rs",
        "its output is a pipe to the application",
    ),
    ("replayer/report/src/console.rs", "it is `say`"),
    ("replayer/shell/src/diff.rs", "its output is a script's"),
    ("replayer/shell/src/grep.rs", "its output is a script's"),
    (
        "record-tools/cli/src/lib.rs",
        "its output is a `redact::Writer`",
    ),
    (
        "replayer/mkodt/src/command/console.rs",
        "it echoes what the supervisor has masked",
    ),
    (
        "replayer/mkodt/src/cargo/mod.rs",
        "it echoes what the supervisor has masked",
    ),
    (
        "replayer/harness/tux/src/session.rs",
        "it gives the console to the log, which masks",
    ),
    (
        "replayer/harness/tux/src/worker.rs",
        "its output is a pipe to `tux`",
    ),
    (
        "replayer/harness/tux-module/src/shell.rs",
        "it prints only in a module that `tux` has not loaded",
    ),
    (
        "replayer/os-input/src/main.rs",
        "its errors name one key at most",
    ),
];

#[test]
fn only_the_redactors_doors_use_a_standard_stream() {
    let stream_use = Regex::new(r"\b(e?print(ln)?|dbg)!|\bstd(out|err)\(\)").unwrap();
    let mut users = Vec::new();
    for folder in crates() {
        for file in source_files(&folder) {
            if !folder.starts_with("samples") && stream_use.is_match(&file.code) {
                users.push(format!("{folder}/src/{}", file.path.display()));
            }
        }
    }
    users.sort();
    let mut doors: Vec<&str> = DOORS.iter().map(|(file, _)| *file).collect();
    doors.sort_unstable();
    assert_eq!(users, doors, "print with `say`, `say_error!` or `warn`");
}
