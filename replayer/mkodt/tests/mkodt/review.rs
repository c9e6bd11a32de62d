//! `mkodt --review`.

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use dacapo_testing::pantry::{self, Pantry};
use dacapo_testing::steps::{self, push, step};
use dacapo_testing::workspace::{PROBE, Said, Workspace};
use serde_json::Value;

const INTERFACE: &str = "
Desk | window | Desk
Desk/Log | log
Desk/Add | button | Add | log added
Desk/Help | button | Help | log helped
Desk/Quit | button | Quit | quit
";
const SCRIPT: &str = "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\nmockup\n";
/// Both tests see it.
const LABEL: (&str, &str) = ("| Help |", "| Manual |");
/// Only `A` does.
const LOG: (&str, &str) = ("log added", "log appended");

/// The tests `A` and `B` of `mockup`, with the baselines of the unchanged interface.
fn suite() -> Workspace {
    let workspace = Workspace::new("true\n");
    for (name, steps) in [("A", "push Desk/Add\n"), ("B", "")] {
        workspace.write(&format!("TestCases/{name}.sh"), SCRIPT);
        let file = format!("InputData/{name}.rec/capture.steps");
        workspace.write(&file, format!("{steps}push Desk/Quit\n"));
    }
    run(&workspace, "-a --update", &[]).assert(0, &[]);
    workspace
}

fn run(workspace: &Workspace, arguments: &str, changes: &[(&str, &str)]) -> Said {
    let change = |text: String, (old, new): &(&str, &str)| text.replace(old, new);
    let interface = changes.iter().fold(INTERFACE.to_owned(), change);
    let mut command = workspace.command(arguments);
    command.env("MOCKUP", interface).output().unwrap().into()
}

fn changes(workspace: &Workspace) -> Vec<Value> {
    let output = workspace.command("--review --json").output().unwrap();
    let listed: Value = serde_json::from_slice(&output.stdout).unwrap();
    listed["changes"].as_array().unwrap().clone()
}

/// The ID of the one change that has this text.
fn id_of(workspace: &Workspace, text: &str) -> String {
    let mut changes = changes(workspace);
    changes.retain(|change| change["variants"].to_string().contains(text));
    assert_eq!(changes.len(), 1, "{text}: {changes:?}");
    changes[0]["id"].as_str().unwrap().to_owned()
}

fn accept(workspace: &Workspace, id: &str) -> Said {
    workspace.run(&format!("--review --accept {id}"))
}

fn baselines(workspace: &Workspace) -> Vec<(PathBuf, Vec<u8>)> {
    let files = fs::read_dir(workspace.path("OutputRef")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let mut files = Vec::from_iter(paths.map(|path| (path.clone(), fs::read(path).unwrap())));
    files.sort();
    files
}

#[test]
fn a_change_in_many_tests_is_one_and_brings_no_other_along() {
    let workspace = suite();
    let commented = workspace.read("OutputRef/A.effects") + "# Mine\n";
    workspace.write("OutputRef/A.effects", commented);
    run(&workspace, "-a", &[LABEL, LOG]).assert(2, &["mkodt --review"]);
    assert_eq!(changes(&workspace).len(), 2);
    let label = id_of(&workspace, "Manual");
    let log = id_of(&workspace, "appended");
    let words = [&label, "in 2 test(s)", r#"- Desk/Help made, text = "Help""#];
    workspace.run("--review --list").assert(0, &words);

    accept(&workspace, &label).assert(0, &["1 accepted, 0 rejected, 1 left"]);
    assert!(!workspace.read("OutputRef/A.effects").contains("appended"));
    accept(&workspace, &log).assert(0, &["0 left"]);
    assert!(workspace.read("OutputRef/A.effects").contains("# Mine"));
    let reviewed = baselines(&workspace);
    run(&workspace, "-a --update", &[LABEL, LOG]).assert(0, &[]);
    assert_eq!(baselines(&workspace), reviewed);
}

#[test]
fn an_id_is_the_same_after_the_same_run_and_takes_nothing_of_a_newer_one() {
    let workspace = suite();
    let before = baselines(&workspace);
    run(&workspace, "-s A", &[LABEL]).assert(20, &[]);
    let id = id_of(&workspace, "Manual");
    run(&workspace, "-s A", &[LABEL]).assert(20, &[]);
    assert_eq!(id_of(&workspace, "Manual"), id);

    // Another text, and then the same text in one more test.
    run(&workspace, "-s A", &[("| Help |", "| Guide |")]).assert(20, &[]);
    accept(&workspace, &id).assert(1, &["no change", "nothing was done"]);
    run(&workspace, "-a", &[LABEL]).assert(2, &[]);
    accept(&workspace, &id).assert(1, &["no change"]);
    assert_eq!(baselines(&workspace), before);

    run(&workspace, "-a", &[]).assert(0, &[]);
    workspace.run("--review").assert(0, &["No change"]);
}

#[test]
fn a_file_that_was_edited_since_the_run_is_left_alone() {
    for file in ["OutputRef/A.effects", "InputData/A.rec/capture.steps"] {
        let workspace = suite();
        run(&workspace, "-s A", &[LABEL]).assert(20, &[]);
        let id = id_of(&workspace, "Manual");
        workspace.write(file, workspace.read(file) + "# Mine\n");
        let edited = baselines(&workspace);
        accept(&workspace, &id).assert(1, &[file, "has changed since"]);
        assert_eq!(baselines(&workspace), edited);
    }
}

#[test]
fn nothing_is_offered_unless_the_test_otherwise_passes() {
    let workspace = suite();
    workspace.write("TestCases/A.sh", format!("{SCRIPT}false\n"));
    run(&workspace, "-s A", &[LABEL]).assert(1, &["nothing to review"]);
    let words = ["Samples/A", "the script exited with 1", "No change"];
    workspace.run("--review").assert(0, &words);
}

#[test]
fn nor_if_no_person_could_have_made_it() {
    let behind_dialog = [push("Open"), push("Add"), push("Quit")];
    let script = format!("SetOdtParam Check=effects\n{PROBE}");
    let workspace = Workspace::with_record(&script, &behind_dialog);
    let words = ["baseline is missing", "nothing to review", "modal dialog"];
    workspace.run("-s T").assert(20, &words);
    assert!(changes(&workspace).is_empty());
}

#[test]
fn a_passing_test_is_run_once_and_leaves_nothing() {
    let workspace = suite();
    workspace.write(
        "TestCases/B.sh",
        format!("echo >>\"$WSROOT/runs\"\n{SCRIPT}"),
    );
    run(&workspace, "-a", &[]).assert(0, &[]);
    assert_eq!(fs::read(workspace.root().join("runs")).unwrap(), b"\n");
    assert!(!workspace.root().join(".mkodt/review").exists());
}

#[test]
fn with_no_terminal_nothing_is_read_or_accepted() {
    let workspace = suite();
    let before = baselines(&workspace);
    run(&workspace, "-a", &[LABEL]).assert(2, &[]);
    let words = ["Manual", "no terminal", "--accept ID"];
    workspace.shell("yes a | mkodt --review").assert(1, &words);

    let mut command = workspace.command("--review");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let _open_and_silent = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(baselines(&workspace), before);
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_each_change_is_asked_and_one_undo_takes_all_back() {
    let workspace = suite();
    let before = baselines(&workspace);
    let answer = |lines: &str| {
        workspace.shell(&format!(
            "printf '{lines}' | script -qec 'mkodt --review' /dev/null"
        ))
    };
    run(&workspace, "-a", &[LABEL, LOG]).assert(2, &[]);
    answer(r"\ns\nq\n").assert(0, &["1 of 2", "2 of 2", "0 accepted, 0 rejected, 2 left"]);
    assert_eq!(baselines(&workspace), before);

    answer(r"a\na\n").assert(0, &["2 accepted, 0 rejected, 0 left"]);
    workspace.run("--undo").assert(0, &["Undid mkodt --review"]);
    assert_eq!(baselines(&workspace), before);

    answer(r"a\nr\n").assert(0, &["1 accepted, 1 rejected, 0 left"]);
    run(&workspace, "-a", &[LABEL]).assert(0, &[]);
}

#[test]
fn a_rejected_change_is_gone_until_a_run_offers_it_again() {
    let workspace = suite();
    let before = baselines(&workspace);
    run(&workspace, "-a", &[LABEL]).assert(2, &[]);
    let id = id_of(&workspace, "Manual");
    workspace
        .run(&format!("--review --reject {id} --accept 0"))
        .assert(1, &["no change 0"]);
    workspace
        .run(&format!("--review --reject {id}"))
        .assert(0, &["1 rejected, 0 left"]);
    accept(&workspace, &id).assert(1, &[]);
    assert_eq!(baselines(&workspace), before);
    run(&workspace, "-a", &[LABEL]).assert(2, &[]);
    assert_eq!(id_of(&workspace, "Manual"), id);
}

#[test]
fn a_selection_and_a_folder_of_results_are_those_of_the_run() {
    let workspace = suite();
    run(&workspace, "-a -o results", &[LABEL]).assert(2, &["mkodt --review -o "]);
    let script =
        "id=$(mkodt --review -o results -s B --list | sed -n 's/^change //; s/:.*test(s)//p')
        mkodt --review -o results -s B --accept $id";
    workspace.shell(script).assert(0, &["B.effects"]);
    run(&workspace, "-a", &[LABEL]).assert(1, &["OK    Samples/B"]);
}

#[test]
fn a_released_baseline_gets_only_what_has_failed() {
    let workspace = suite();
    let stored = workspace.read("OutputRef/A.effects");
    let steps = stored
        .split("\n\n")
        .skip(2)
        .collect::<Vec<_>>()
        .join("\n\n");
    let released = format!("# dacapo effects, format 1\n\n{steps}");
    workspace.write("OutputRef/A.effects", &released);
    run(&workspace, "-s A", &[LABEL, LOG]).assert(20, &[]);
    assert_eq!(changes(&workspace).len(), 1);
    accept(&workspace, &id_of(&workspace, "appended")).assert(0, &[]);
    let expected = released.replace("added", "appended");
    assert_eq!(workspace.read("OutputRef/A.effects"), expected);
}

#[test]
fn a_change_within_a_part_goes_to_the_part_only_with_all_its_users() {
    let workspace = suite();
    workspace.write("InputData/Start.rec/capture.steps", "push Desk/Add\n");
    for name in ["A", "B"] {
        let file = format!("InputData/{name}.rec/capture.steps");
        workspace.write(&file, "include Start\npush Desk/Quit\n");
    }
    run(&workspace, "-a --update", &[]).assert(0, &[]);
    let has_it = |name: &str| {
        let baseline = workspace.read(&format!("OutputRef/{name}.effects"));
        baseline.contains("appended")
    };

    run(&workspace, "-s A", &[LOG]).assert(20, &[]);
    accept(&workspace, &id_of(&workspace, "appended")).assert(0, &[]);
    assert_eq!(["Start", "A", "B"].map(has_it), [false, true, false]);
    workspace.run("--undo").assert(0, &[]);

    run(&workspace, "-a", &[LABEL, LOG]).assert(2, &[]);
    accept(&workspace, &id_of(&workspace, "appended")).assert(0, &["1 left"]);
    assert_eq!(["Start", "A", "B"].map(has_it), [true, false, false]);
    run(&workspace, "-a", &[LOG]).assert(0, &[]);
}

#[test]
fn a_picture_is_shown_and_accepted_as_it_was_drawn() {
    let picture = step("Probe", "CheckPicture", &["Main".into()]);
    let workspace = Workspace::with_record(PROBE, &[picture.clone(), push("Quit")]);
    workspace.run("-s T").assert(20, &["mkodt --review"]);
    accept(&workspace, &id_of(&workspace, "a new picture")).assert(0, &["T.Main.png"]);
    workspace.run("-s T").assert(0, &[]);

    let record = steps::bytes(&[push("Grow"), picture, push("Quit")]);
    workspace.write("InputData/T.rec/capture.rec", record);
    workspace.run("-s T").assert(20, &["a picture differs"]);
    let words = ["Main.expected.png", "Main.actual.png"];
    workspace.run("--review --list").assert(0, &words);
    let change = &changes(&workspace)[0];
    let actual = change["variants"][0]["places"][0]["images"][1]
        .as_str()
        .unwrap();
    let id = change["id"].as_str().unwrap();
    let drawn = fs::read(actual).unwrap();
    fs::write(actual, b"another").unwrap();
    accept(&workspace, id).assert(1, &["has changed since"]);
    fs::write(actual, &drawn).unwrap();
    accept(&workspace, id).assert(0, &[]);
    assert_eq!(
        fs::read(workspace.path("OutputRef/T.Main.png")).unwrap(),
        drawn
    );
    workspace.run("-s T").assert(0, &[]);
}

#[test]
fn a_rewording_in_an_iced_application_is_one_change_wherever_it_comes_or_goes() {
    let pantry = Pantry::new(&pantry::tour());
    let tools = pantry::push("Tools");
    pantry.add("U", &[tools.clone(), tools, pantry::close()]);
    let reworded = "Salt=Sea salt,Note=Remark";
    pantry.run(reworded, "mkodt -a").assert(2, &[]);
    assert_eq!(changes(&pantry.0).len(), 2);
    accept(&pantry.0, &id_of(&pantry.0, "Sea salt")).assert(0, &["1 left"]);
    pantry.run("Salt=Sea salt", "mkodt -a").assert(0, &[]);
}

#[test]
fn a_row_is_reviewed_by_itself() {
    let workspace = crate::rows::updated();
    let rows = workspace.read("InputData/Words.csv");
    workspace.write("InputData/Words.csv", format!("{rows}third;Elm;Elm\n"));
    workspace.run("-s T").assert(20, &["1 of its 3 cases"]);
    assert_eq!(changes(&workspace)[0]["tests"][0], "Samples/T/third");
    accept(&workspace, &id_of(&workspace, "Elm")).assert(0, &["T@third.effects"]);
    workspace.run("-s T").assert(0, &[]);
}
