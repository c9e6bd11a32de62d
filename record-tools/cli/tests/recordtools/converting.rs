//! To XML and back, and the command line itself.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::command::run;

const XML: &str = include_str!("../../../format/tests/golden/format-1.xml");
const IMPORT: &str = "-Import a.xml -d capture.rec";

fn folder_with(name: &str, content: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    folder
}

#[test]
fn what_is_imported_is_printed_again() {
    let folder = folder_with("a.xml", XML);
    assert_eq!(run(folder.path(), IMPORT).code, 0);
    for arguments in ["-Check", "--check .", "-check -s capture.rec"] {
        let check = run(folder.path(), arguments);
        assert_eq!(check.code, 0);
        assert_eq!(check.output, XML);
        assert_eq!(check.errors, "");
    }
}

#[test]
fn malformed_xml_gives_its_line_and_writes_nothing() {
    let folder = folder_with("a.xml", &XML.replacen("</Datas>", "</Data>", 1));
    let index = XML.lines().position(|line| line.contains("</Datas>"));
    let place = format!("line {}", index.unwrap() + 1);
    let import = run(folder.path(), "-Import a.xml -d New.rec/");
    assert_eq!(import.code, 1);
    assert!(import.errors.contains(&place), "{import:?}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_record_is_replaced_only_when_that_is_asked_for() {
    let folder = folder_with("a.xml", XML);
    let record = folder.path().join("capture.rec");
    fs::write(&record, "earlier").unwrap();
    assert_eq!(run(folder.path(), IMPORT).code, 1);
    assert_eq!(fs::read(&record).unwrap(), b"earlier");
    assert_eq!(run(folder.path(), &format!("{IMPORT} --in-place")).code, 0);
}

#[test]
fn a_file_that_is_not_ours_is_named_as_such_and_nothing_is_printed() {
    let folder = folder_with("capture.rec", "some other tool's bytes");
    let check = run(folder.path(), "-Check");
    assert_eq!(check.code, 1);
    assert_eq!(check.output, "");
    assert!(check.errors.contains("Invalid record buffer"), "{check:?}");
    assert!(check.errors.contains("XML"), "{check:?}");
}

#[test]
fn help_has_examples_and_a_usage_error_exits_2() {
    let here = Path::new(".");
    assert!(run(here, "-h").output.contains("Examples:"));
    assert_eq!(run(here, "-Import a.xml").code, 2);
}

/// What an import of interactions with these IDs warns of.
fn warning_for(ids: &[&str]) -> String {
    let steps: String = ids
        .iter()
        .map(|id| format!(r#"<Interaction ID="{id}" Path="A" Event="E"/>"#))
        .collect();
    let xml = format!("<Record><Interactions>{steps}</Interactions></Record>");
    run(folder_with("a.xml", &xml).path(), IMPORT).errors
}

#[test]
fn an_id_that_is_imported_twice_gives_a_warning() {
    assert_eq!(warning_for(&["CR65", "CR1", "x", "CR2"]), "");
    let warning = warning_for(&["CR1", "CR2", "CR1"]);
    assert!(warning.contains("several interactions have the ID CR1."));
    assert!(warning_for(&["x", "x"]).contains("the ID x."));
}

#[cfg(unix)]
#[test]
fn an_import_replaces_no_file_that_is_not_a_record() {
    let folder = folder_with("a.xml", XML);
    let path = |name| folder.path().join(name);
    fs::write(path("notes.rec"), "mine").unwrap();
    fs::write(path("a.env"), "export DACAPO_CHECK=effects\n").unwrap();
    std::os::unix::fs::symlink("a.xml", path("capture.rec")).unwrap();
    for name in ["a.xml", "notes.rec", "a.env", "capture.rec", "."] {
        let arguments = format!("-Import a.xml -d {name} --in-place");
        let import = run(folder.path(), &arguments);
        assert_eq!(import.code, 1);
        assert!(import.errors.contains("is not a record"), "{import:?}");
    }
    assert_eq!(fs::read_to_string(path("a.xml")).unwrap(), XML);
    assert_eq!(fs::read_to_string(path("notes.rec")).unwrap(), "mine");

    let folder = folder_with("capture.rec", XML);
    let onto_itself = "-Import capture.rec -d capture.rec --in-place";
    assert_eq!(run(folder.path(), onto_itself).code, 1);
    for _ in 0..2 {
        let import = run(folder.path(), "-Import capture.rec -d any.name --in-place");
        assert_eq!(import.code, 0, "{import:?}");
    }
}
