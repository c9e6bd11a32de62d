//! Where a record's baseline is, and its file.

use std::fs;
use std::path::Path;

use dacapo_format::{Baseline, Id};
use dacapo_store::{BaselineError, NewFile, baselines};

#[test]
fn a_scenarios_baseline_is_in_output_ref_and_any_other_is_beside_its_record() {
    let cases = [
        ("T/InputData/A.1.rec/capture.rec", "T/OutputRef/A.1.effects"),
        (
            "T/Output/A.rec/capture.rec",
            "T/Output/A.rec/capture.effects",
        ),
        ("T/InputData/A.rec/new.rec", "T/InputData/A.rec/new.effects"),
    ];
    for (record, baseline) in cases {
        assert_eq!(baselines::path_of(Path::new(record)), Path::new(baseline));
    }
}

#[test]
fn a_baseline_is_missing_then_written_then_read_from_another_systems_line_ends() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("OutputRef/A.effects");
    assert_eq!(baselines::read_optional(&path).unwrap(), None);
    assert!(matches!(baselines::read(&path), Err(BaselineError::Io(_))));

    let mut baseline = Baseline::default();
    baseline.add(Id::Serial(1), "Push".to_owned(), &["W made".to_owned()]);
    NewFile::replace(&path, baseline.to_string().as_bytes()).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replace('\n', "\r")).unwrap();
    assert_eq!(baselines::read(&path).unwrap(), baseline);
}

#[test]
fn a_revised_baseline_keeps_comments_and_line_ends_and_an_equal_one_every_byte() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("A.effects");
    let text = "# dacapo effects, format 1\n\n[CR1] Push\n    W made\n";
    let saved = text.replace("[CR1]", "# Why\n[CR1]").replace('\n', "\r\n");
    let revised = |text: &str| String::from_utf8(baselines::revised(&path, text).unwrap()).unwrap();

    fs::write(&path, &saved).unwrap();
    assert_eq!(revised(&text.replace('W', "V")), saved.replace("W ", "V "));
    let with_tabs = saved.replace("    ", "\t");
    fs::write(&path, &with_tabs).unwrap();
    assert_eq!(revised(text), with_tabs);
}

#[test]
fn a_comment_in_latin_1_keeps_its_accents() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("A.effects");
    let text = "# dacapo effects, format 1\n\n[CR1] Push\n    Né made\n";
    fs::write(&path, [text.as_bytes(), b"# caf\xe9\n"].concat()).unwrap();
    let revised = baselines::revised(&path, text).unwrap();
    assert_eq!(revised, format!("{text}# café\n").as_bytes());
}
