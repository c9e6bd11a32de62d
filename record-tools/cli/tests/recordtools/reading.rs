//! Searching, describing, comparing and salvaging.

use std::fs;
use std::process::Command;

use crate::tree::Tree;

#[test]
fn a_search_matches_whole_names_in_targets_pages_and_masks() {
    let tree = Tree::new();
    insta::assert_snapshot!(tree.succeed("-FindPath ~W/Add ."), @r"
    ./InputData/A.rec/capture.rec: CR1 ~W/Add/ CATDlgPushBActivateNotification
    ./InputData/A.rec/capture.rec: CR4 ~W/Add/ CheckPicture
    ");
    let counts = [
        "-FindCmd More",
        "-FindCmd In/Out",
        "-FindCmd In%2FOut",
        "-FindPath W",
        "-FindCmd ^Add --regex",
        "-FindPath l/$ --regex",
    ];
    assert_eq!(
        counts.map(|search| tree.succeed(&format!("{search} .")).lines().count()),
        [1, 1, 1, 6, 3, 1]
    );
    assert_eq!(
        [
            "-FindCmd Ad .",
            "-FindCmd ( --regex .",
            "-FindCmd Add TestCases"
        ]
        .map(|search| tree.run(search).0),
        [1, 2, 1]
    );
}

#[test]
fn a_damaged_record_fails_a_search_and_hides_no_match() {
    let tree = Tree::new();
    tree.write("InputData/A.rec/capture.rec", "damaged");
    let (code, text) = tree.run("-FindCmd AddAll .");
    assert!(
        code == 1
            && text.contains("B.rec/capture.rec: CR1")
            && text.contains("A.rec/capture.rec: Invalid"),
        "{text}"
    );
}

#[test]
fn a_description_is_numbered_sentences() {
    insta::assert_snapshot!(Tree::new().succeed("-Describe InputData/A.rec"), @r#"
    1. Push "Add". [CR1]
    2. Answer Yes to "Sure". [CR2]
    3. Turn to the page "More". [CR3]
    4. Check the picture "Main" of "W". [CR4]
    "#);
}

#[test]
fn a_difference_leaves_out_ids() {
    let tree = Tree::new();
    tree.record(
        "C",
        &[("A", "E", &[]), ("B", "E", &["x".into()]), ("C", "E", &[])],
    );
    tree.record("D", &[("B", "E", &["y".into()]), ("C", "E", &[])]);
    assert_eq!(
        tree.run("-Diff InputData/B.rec InputData/B.rec"),
        (0, String::new())
    );
    insta::assert_snapshot!(tree.run("-Diff InputData/C.rec InputData/D.rec").1, @r#"
    - [CR1] E on "A"
    -     ~A/ E
    - [CR2] E on "B"
    -     ~B/ E "x"
    + [CR1] E on "B"
    +     ~B/ E "y"
    recordtools: the records differ
    "#);
}

#[test]
fn salvage_keeps_what_comes_before_the_damage() {
    let tree = Tree::new();
    let whole = fs::read(tree.path("InputData/A.rec/capture.rec")).unwrap();
    tree.write("cut.rec", &whole[..whole.len() - 30]);
    assert!(
        tree.succeed("-Salvage cut.rec -d sound.rec")
            .contains("3 interaction(s) are sound; the file is damaged")
    );
    tree.succeed("-Salvage cut.rec --in-place");
    assert_eq!(
        ["sound.rec", "cut.rec"]
            .map(|file| tree.succeed(&format!("-Describe {file}")).lines().count()),
        [3, 3]
    );
    assert_eq!(
        fs::read(tree.path("cut.damaged.rec")).unwrap(),
        whole[..whole.len() - 30]
    );
    tree.write("head.rec", &whole[..80]);
    assert_eq!(tree.run("-Salvage head.rec -d none.rec").0, 1);
}

#[test]
fn git_shows_a_changed_record_as_text() {
    let tree = Tree::new();
    let git = |arguments: &[&str]| {
        let mut git = Command::new("git");
        let output = git
            .args(arguments)
            .current_dir(tree.path(""))
            .env_remove("GIT_DIR")
            .env("TOOL", env!("CARGO_BIN_EXE_recordtools"))
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    tree.write(".gitattributes", "capture.rec binary diff=dacapo\n");
    git(&["init", "."]);
    git(&[
        "config",
        "diff.dacapo.textconv",
        "\"$TOOL\" -Describe --full",
    ]);
    git(&["add", "InputData"]);
    tree.succeed("-ChangeData CR3 3 Less InputData/A.rec --in-place");
    assert!(git(&["diff"]).contains("+[CR3] Turn to the page \"Less\""));
}
