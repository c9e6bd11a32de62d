//! Edits, of one record and of a tree.

use crate::tree::{EFFECTS, Tree};

const BASELINE: &str = "OutputRef/A.effects";

#[test]
fn each_edit_changes_what_it_names_and_keeps_the_ids() {
    let cases = [
        (
            "-ChangePath ~W/Add ~W/Sum",
            "[CR1] Push \"Sum\"\n    ~W/Sum/ ",
        ),
        ("-changepath ~W/Add/ ~W/Sum cr4", "\"Main\" 0 \"~W/Sum/\""),
        (
            "--change-sub-path W/Tabs V/Book",
            "~V/Book/ CATDlgTabSelect",
        ),
        ("-ChangeData CR4 4 -2.5", "\"Main\" -2.5 "),
        (
            "-ChangeDataString More -Less",
            "[CR3] Turn to the page \"-Less\"",
        ),
        (
            "-ChangeEvent CR2 CATDlgNfyNoNotification",
            "[CR2] Answer No",
        ),
        ("-Delete CR2", "\"CATDlgPushButton\" 10\n[CR3]"),
        ("-DeleteSubPath Tabs", "\"CATDlgNotify\" 10\n[CR4]"),
    ];
    for (edit, expected) in cases {
        let tree = Tree::new();
        let summary = tree.succeed(&format!("{edit} InputData/A.rec --in-place"));
        assert!(summary.starts_with("Changed"), "{edit}: {summary}");
        let text = tree.succeed("-Describe --full InputData/A.rec");
        assert!(text.contains(expected), "{edit}: {text}");
    }
}

#[test]
fn baselines_masks_and_pages_follow_a_rename() {
    let tree = Tree::new();
    assert_eq!(
        tree.succeed("-ChangeSubPath Add Sum . --in-place"),
        "Changed 2 interaction(s) and 1 baseline(s), in 1 of 2 record(s).\n"
    );
    tree.succeed("-ChangeSubPath More Rest . --in-place");
    // No step touches the list.
    let summary = tree.succeed("-ChangeSubPath List Bin . --in-place");
    assert!(summary.starts_with("Changed 0 interaction(s) and 1 baseline(s)"));
    insta::assert_snapshot!(tree.read(BASELINE), @r#"
    # dacapo effects, format 1

    [CR1] Push "Sum"
        W/Count text = "1"
        W/Sum enabled = "false"
        W/Sure made, text = "Sure?"

    [CR2] Answer Yes to "Sure"
        W/Bin rows:
          +1 "Add"
        W/Count text = "2"
        W/Sure destroyed

    [CR3] Turn to the page "Rest"
        W/Tabs selection = "Rest"
    "#);
}

#[test]
fn the_effects_of_a_dropped_answer_go_to_the_step_that_asked() {
    let tree = Tree::new();
    tree.succeed("-Delete CR2 InputData/A.rec --in-place");
    tree.succeed("-Delete CR3 InputData/A.rec --in-place");
    insta::assert_snapshot!(tree.read(BASELINE), @r#"
    # dacapo effects, format 1

    [CR1] Push "Add"
        W/Add enabled = "false"
        W/Count text = "2"
        W/List rows:
          +1 "Add"
    "#);
}

#[test]
fn an_edit_that_cannot_be_made_everywhere_writes_nothing() {
    let tree = Tree::new();
    let refuse = |arguments: &str, code, words: &str| {
        let before = tree.contents();
        let said = tree.run(arguments);
        assert_eq!(said.code, code, "{arguments}: {said:?}");
        assert!(said.text.contains(words), "{arguments}: {said:?}");
        assert_eq!(tree.contents(), before, "{arguments}");
    };
    refuse(
        "-ChangeSubPath Add Sum . --dry-run",
        0,
        "+     ~W/Sum/ CATDlgPushB",
    );
    refuse("-ChangeSubPath Ad Sum . --in-place", 1, "matches nothing");
    refuse("-ChangePath W/Add W/Sum . -d New", 1, "matches nothing");
    refuse(
        "-ChangeData CR1 2 12 . --in-place",
        1,
        "B.rec/capture.rec: CR1 has data 1 to 0, and no datum 2",
    );
    refuse(
        "-ChangeData CR1 2 many InputData/A.rec --in-place",
        1,
        "does not fit the type ULONG",
    );
    refuse(
        "-DeleteSubPath W . --in-place",
        1,
        "would leave no interaction",
    );
    refuse(
        "-Delete CR1 InputData/A.rec -d InputData/B.rec",
        1,
        "exists already",
    );
    refuse("-Delete CR1 --in-place", 1, "capture.rec");
    refuse("-Delete CR1 .", 2, "--in-place");
    refuse("-Delete CR1 . -d New --in-place", 2, "not both");
    refuse("-ChangeSubPath Add A//B . --in-place", 2, "empty name");
    tree.write("InputData/Z.rec/capture.rec", "damaged");
    refuse(
        "-ChangeSubPath Add Sum . --in-place",
        1,
        "Z.rec/capture.rec: Invalid record buffer",
    );
    refuse("-ChangeSubPath Add Sum . -d New", 1, "nothing was changed");
    tree.write(BASELINE, format!("{EFFECTS}<<<<<<<\n"));
    refuse(
        "-ChangeSubPath Add Sum InputData/A.rec --in-place",
        1,
        "A.effects: line 16",
    );
}

#[test]
fn a_copy_has_all_that_it_needs_to_replay_and_leaves_the_source_alone() {
    let tree = Tree::new();
    let before = tree.contents();
    // The last file of each is the baseline.
    let copies: [(&str, &[&str]); 3] = [
        (
            ". -d Copy",
            &[
                "Copy/InputData/B.rec/capture.rec",
                "Copy/TestCases/A.sh",
                "Copy/OutputRef/A.Main.png",
                "Copy/OutputRef/A.effects",
            ],
        ),
        (
            "InputData/A.rec -d InputData/N.rec",
            &[
                "InputData/N.rec/X.CATSettings",
                "OutputRef/N.Main.png",
                "OutputRef/N.effects",
            ],
        ),
        (
            "InputData/A.rec/capture.rec -d new.rec",
            &["new.rec", "new.effects"],
        ),
    ];
    for (places, files) in copies {
        tree.succeed(&format!("-ChangeSubPath Add Sum {places}"));
        for file in files {
            assert!(tree.path(file).is_file(), "{places}: {file}");
        }
        let baseline = files.last().unwrap();
        assert!(tree.read(baseline).contains("W/Sum enabled"));
    }
    let after = tree.contents();
    for (path, bytes) in before {
        assert_eq!(after[&path], bytes, "{}", path.display());
    }
    assert!(!tree.path("Copy/Output").exists());
}
