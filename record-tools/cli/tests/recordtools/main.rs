//! The `recordtools` command.

mod editing;
mod reading;
mod tree;

use std::fs;
use std::path::Path;
use std::process::Command;

const XML: &str = include_str!("../../../format/tests/golden/format-1.xml");

fn run(folder: &Path, arguments: &[&str]) -> (Option<i32>, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_recordtools"))
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn folder_with(name: &str, content: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    folder
}

#[test]
fn what_is_imported_is_printed_again() {
    let folder = folder_with("a.xml", XML);
    assert_eq!(
        run(folder.path(), &["-Import", "a.xml", "-d", "capture.rec"]).0,
        Some(0)
    );
    for arguments in [
        &["-Check"][..],
        &["--check", "."],
        &["-check", "-s", "capture.rec"],
    ] {
        assert_eq!(
            run(folder.path(), arguments),
            (Some(0), XML.to_owned(), String::new())
        );
    }
}

#[test]
fn malformed_xml_gives_its_line_and_writes_nothing() {
    let folder = folder_with("a.xml", XML.replacen("</Datas>", "</Data>", 1));
    let line = XML
        .lines()
        .position(|line| line.contains("</Datas>"))
        .unwrap()
        + 1;
    let (code, _, error) = run(folder.path(), &["-Import", "a.xml", "-d", "New.rec/"]);
    assert!(
        code == Some(1) && error.contains(&format!("line {line}")),
        "{error}"
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_record_is_replaced_only_when_that_is_asked_for() {
    let folder = folder_with("a.xml", XML);
    fs::write(folder.path().join("capture.rec"), "earlier").unwrap();
    assert_eq!(
        run(folder.path(), &["-Import", "a.xml", "-d", "capture.rec"]).0,
        Some(1)
    );
    assert_eq!(
        fs::read(folder.path().join("capture.rec")).unwrap(),
        b"earlier"
    );
    assert_eq!(
        run(
            folder.path(),
            &["-Import", "a.xml", "-d", "capture.rec", "--in-place"]
        )
        .0,
        Some(0)
    );
}

#[test]
fn a_file_that_is_not_ours_is_named_as_such_and_nothing_is_printed() {
    let (code, output, error) = run(
        folder_with("capture.rec", "some other tool's bytes").path(),
        &["-Check"],
    );
    assert!(
        code == Some(1)
            && output.is_empty()
            && error.contains("Invalid record buffer")
            && error.contains("XML"),
        "{error}"
    );
}

#[test]
fn help_has_examples_and_a_usage_error_exits_2() {
    assert!(run(Path::new("."), &["-h"]).1.contains("Examples:"));
    assert_eq!(run(Path::new("."), &["-Import", "a.xml"]).0, Some(2));
}

#[test]
fn an_id_that_is_imported_twice_gives_a_warning() {
    let warning = |xml: String| {
        run(
            folder_with("a.xml", xml).path(),
            &["-Import", "a.xml", "-d", "capture.rec"],
        )
        .2
    };
    let with_ids = |ids: &[&str]| {
        let steps: String = ids
            .iter()
            .map(|id| format!(r#"<Interaction ID="{id}" Path="A" Event="E"/>"#))
            .collect();
        format!("<Record><Interactions>{steps}</Interactions></Record>")
    };
    assert_eq!(warning(with_ids(&["CR65", "CR1", "x", "CR2"])), "");
    assert!(
        warning(with_ids(&["CR1", "CR2", "CR1"])).contains("several interactions have the ID CR1.")
    );
    assert!(warning(with_ids(&["x", "x"])).contains("the ID x."));
}
