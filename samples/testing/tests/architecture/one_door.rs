//! Only the store's `files` module replaces or removes users' files.

use regex::Regex;

use crate::repository::{SourceFile, crates, source_files};

const DOOR: &str = "record-tools/store/src/files/";

/// The other files that overwrite or remove something, each with what that is.
const OWN_FILES: &[(&str, &str)] = &[
    ("record-tools/store/src/redact/inbox.rs", "a temporary file"),
    ("replayer/harness/tux/src/stop.rs", "its own list of runs"),
    ("replayer/mkodt/src/command/init/lock.rs", "a trial's files"),
    (
        "replayer/mkodt/src/command/new_script.rs",
        "a script that it has just made",
    ),
    ("replayer/mkodt/src/local/script.rs", "a temporary copy"),
    ("replayer/mkodt/src/suite/history.rs", "its own cache"),
    ("replayer/mkodt/src/upkeep/draft.rs", "a trial's record"),
    ("replayer/mkodt/src/run/input_copy.rs", "a trial's copy"),
    ("replayer/process/src/output.rs", "a test's traces"),
    ("replayer/protocol/src/exploration.rs", "a temporary file"),
    (
        "replayer/remote/src/commands/device/ssh/bundle.rs",
        "temporary files",
    ),
    (
        "replayer/remote/src/commands/device/ssh/client.rs",
        "temporary files",
    ),
    (
        "replayer/report/src/files/reports.rs",
        "an earlier run's report",
    ),
    ("widget-model/iced/src/system/home.rs", "a temporary home"),
    // The model may not know the store.
    (
        "widget-model/model/src/settings.rs",
        "the application's own settings",
    ),
];

fn destructive_call() -> Regex {
    let calls = [
        r"\bfs::(\{[^}]*\b)?(rename|write|copy)\b",
        r"\b(remove_file|remove_dir_all)\b",
        r"\bFile::create\b",
        r"\.(persist|set_len)\(",
        r"\.(truncate|write)\(true\)",
    ];
    Regex::new(&calls.join("|")).unwrap()
}

#[test]
fn only_the_store_replaces_or_removes_users_files() {
    let call = destructive_call();
    let mut found = Vec::new();
    for folder in crates().iter().filter(|it| !it.starts_with("samples")) {
        for SourceFile { path, code } in source_files(folder) {
            let path = format!("{folder}/src/{}", path.display()).replace('\\', "/");
            if call.is_match(&code) {
                found.push(path);
            }
        }
    }
    let (inside, mut outside): (Vec<_>, Vec<_>) = found.iter().partition(|it| it.starts_with(DOOR));
    assert!(!inside.is_empty());
    outside.retain(|path| OWN_FILES.iter().all(|(listed, _)| listed != path));
    assert!(
        outside.is_empty(),
        "use NewFile or Transaction for a user's file: {outside:?}"
    );
}

#[test]
fn the_usual_ways_to_lose_a_file_are_seen() {
    let call = destructive_call();
    for code in [
        "std::fs::rename(a, b)",
        "use std::fs::{self, write};",
        "remove_dir_all(folder)",
        "File::create(path)",
        "temporary.persist(path)",
        "File::options().write(true)",
    ] {
        assert!(call.is_match(code), "{code}");
    }
    assert!(!call.is_match("File::create_new(path)?.write(bytes)"));
}
