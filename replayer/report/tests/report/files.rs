//! Saving a report's files, and reading them again.

use std::fs;

use dacapo_report::files::{self, Destination, FileError, Form};
use dacapo_report::{Report, Shard, TestResult};

/// One of two shards, with one test.
fn shard(index: usize) -> Report {
    let test = TestResult::case("F", &format!("T{index}"), None);
    let shard = Shard {
        index,
        count: 2,
        selected: 2,
    };
    Report::new(vec![test], Some(shard), 1.0)
}

#[test]
fn shards_share_a_folder_and_merge_from_it() {
    let folder = tempfile::tempdir().unwrap();
    for report in [shard(1), shard(2)] {
        let destination = Destination::in_folder(Form::Json, folder.path(), &report);
        files::save_all(&report, &[destination], |_| {}).unwrap();
    }
    assert!(folder.path().join("TestResults-2-of-2.json").exists());

    let merged = Report::merge(files::read_folder(folder.path()).unwrap(), None).unwrap();
    let ids: Vec<String> = merged.tests.iter().map(TestResult::id).collect();
    assert_eq!(ids, ["F/T1", "F/T2"]);
}

#[test]
fn a_file_that_cannot_be_written_does_not_stop_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let not_a_folder = folder.path().join("file");
    fs::write(&not_a_folder, "").unwrap();
    let report = shard(1);
    let bad = Destination::in_folder(Form::Junit, &not_a_folder, &report);
    let good = Destination::in_folder(Form::Html, &folder.path().join("new"), &report);

    let mut saved = Vec::new();
    let destinations = [bad.clone(), good.clone()];
    let result = files::save_all(&report, &destinations, |path| saved.push(path.to_owned()));
    assert!(matches!(result, Err(FileError::Write { path, .. }) if path == bad.path));
    assert_eq!(saved, [good.path]);
}
