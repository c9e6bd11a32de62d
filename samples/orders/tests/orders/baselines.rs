//! The baselines are short enough to be read.

use std::fs;

use crate::suite::{self, all_pass};

const MOST_BYTES: usize = 10_000;

#[test]
fn each_is_as_an_update_writes_it_and_none_is_over_10_kb() {
    let workspace = suite::copy();
    let baselines = || {
        let files = workspace.path("OutputRef").read_dir().unwrap();
        let mut files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        files.sort();
        Vec::from_iter(files.iter().map(|it| fs::read_to_string(it).unwrap()))
    };
    let stored = baselines();
    all_pass(workspace.run("-a --update"), &workspace);
    assert_eq!(baselines(), stored);
    assert!(stored.iter().any(|text| text.contains("[start-up]")));
    for text in stored {
        assert!(text.len() <= MOST_BYTES, "{text}");
    }
}
