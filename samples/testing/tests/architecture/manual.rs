//! The architecture page names only what exists.

use std::fs;

use regex::Regex;
use walkdir::WalkDir;

use crate::repository::root;

/// What the page has between backquotes that matches a pattern.
fn quoted(pattern: &str) -> Vec<String> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let pattern = Regex::new(&format!("`({pattern})`")).unwrap();
    let found: Vec<String> = pattern
        .captures_iter(&page)
        .map(|it| it[1].into())
        .collect();
    assert!(!found.is_empty());
    found
}

#[test]
fn its_paths_exist() {
    for path in quoted(r"(src|widget-model|record-tools|recorder|replayer|samples)/[\w./-]*") {
        assert!(root().join(&path).exists(), "{path}");
    }
}

#[test]
fn its_tests_exist() {
    let mut code = String::new();
    let entries = WalkDir::new(root()).into_iter();
    // Only Cargo's own `target` has this file. A crate has that name too.
    for entry in entries.filter_entry(|entry| !entry.path().join("CACHEDIR.TAG").exists()) {
        let path = entry.unwrap().into_path();
        if path.extension() == Some("rs".as_ref()) {
            code += &fs::read_to_string(path).unwrap();
        }
    }
    // A test's name is a sentence, and nothing else on the page has four words in snake case.
    for test in quoted(r"[a-z]+(_[a-z0-9]+){3,}") {
        assert!(code.contains(&format!("fn {test}(")), "{test}");
    }
}
