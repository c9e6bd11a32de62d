//! Searching, describing, comparing and salvaging.

use std::fs;
use std::process::Command;

use crate::command::PROGRAM;
use crate::tree::{Said, Tree, step};

#[test]
fn a_search_matches_whole_names_in_targets_pages_and_masks() {
    let tree = Tree::new();
    insta::assert_snapshot!(tree.succeed("-FindPath ~W/Add ."), @r"
    ./InputData/A.rec/capture.rec: CR1 ~W/Add/ CATDlgPushBActivateNotification
    ./InputData/A.rec/capture.rec: CR4 ~W/Add/ CheckPicture
    ");
    let counts = [
        ("-FindCmd More .", 1),
        ("-FindCmd In/Out .", 1),
        ("-FindCmd In%2FOut .", 1),
        ("-FindPath W .", 6),
        ("-FindCmd ^Add --regex .", 3),
        ("-FindPath l/$ --regex .", 1),
    ];
    for (search, count) in counts {
        assert_eq!(tree.succeed(search).lines().count(), count, "{search}");
    }
    assert_eq!(tree.run("-FindCmd Ad .").code, 1);
    assert_eq!(tree.run("-FindCmd ( --regex .").code, 2);
    assert_eq!(tree.run("-FindCmd Add TestCases").code, 1);
}

#[test]
fn a_damaged_record_fails_a_search_and_hides_no_match() {
    let tree = Tree::new();
    tree.write("InputData/A.rec/capture.rec", "damaged");
    let Said { code, text } = tree.run("-FindCmd AddAll .");
    assert_eq!(code, 1, "{text}");
    assert!(text.contains("B.rec/capture.rec: CR1"), "{text}");
    assert!(text.contains("A.rec/capture.rec: Invalid"), "{text}");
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
    let gone = step("A", "E", &[]);
    let changed = |value: &str| step("B", "E", &[value.into()]);
    let kept = step("C", "E", &[]);
    tree.record("C", [gone, changed("x"), kept.clone()]);
    tree.record("D", [changed("y"), kept]);
    assert_eq!(tree.succeed("-Diff InputData/B.rec InputData/B.rec"), "");
    insta::assert_snapshot!(tree.run("-Diff InputData/C.rec InputData/D.rec").text, @r#"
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
    // Without the end mark, and a part of the last interaction.
    let cut = &whole[..whole.len() - 30];
    tree.write("cut.rec", cut);
    let summary = tree.succeed("-Salvage cut.rec -d sound.rec");
    assert!(summary.contains("3 interaction(s) are sound; the file is damaged"));
    tree.succeed("-Salvage cut.rec --in-place");
    for file in ["sound.rec", "cut.rec"] {
        let description = tree.succeed(&format!("-Describe {file}"));
        assert_eq!(description.lines().count(), 3, "{file}");
    }
    tree.write("cut.rec", &cut[..cut.len() - 1]);
    let again = tree.succeed("-Salvage cut.rec --in-place");
    assert!(again.contains("cut.damaged.1.rec"), "{again}");
    assert_eq!(fs::read(tree.path("cut.damaged.rec")).unwrap(), cut);

    // Cut within the first interaction.
    tree.write("head.rec", &whole[..80]);
    assert_eq!(tree.run("-Salvage head.rec -d none.rec").code, 1);
}

#[test]
fn git_shows_a_changed_record_as_text() {
    let tree = Tree::new();
    let git = |arguments: &[&str]| {
        let output = Command::new("git")
            .args(arguments)
            .current_dir(tree.path(""))
            // A git hook that runs the tests would point it at the real repository.
            .env_remove("GIT_DIR")
            .env("TOOL", PROGRAM)
            .output()
            .unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    tree.write(".gitattributes", "capture.rec binary diff=dacapo\n");
    git(&["init", "."]);
    let converter = r#""$TOOL" -Describe --full"#;
    git(&["config", "diff.dacapo.textconv", converter]);
    git(&["add", "InputData"]);
    tree.succeed("-ChangeData CR3 3 Less InputData/A.rec --in-place");
    assert!(git(&["diff"]).contains("+[CR3] Turn to the page \"Less\""));
}

#[cfg(target_os = "linux")]
#[test]
fn the_command_has_the_spelling_of_itc_too() {
    let program = std::path::Path::new(env!("CARGO_BIN_EXE_RecordTools"));
    assert!(program.ends_with("RecordTools"));
    let command = std::process::Command::new(program).arg("-h").output();
    let help = String::from_utf8(command.unwrap().stdout).unwrap();
    assert!(help.contains("-ChangeSubPath"), "{help}");
}
