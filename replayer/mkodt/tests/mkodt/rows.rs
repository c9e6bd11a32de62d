//! `SetOdtParam Data=`: a run, a case and a baseline for each row.

use std::fs;

use dacapo_testing::workspace::{Workspace, program};

const DATA: &str = "InputData/Words.csv";
const ROWS: &str = "case;word;echo\nfirst;Oak;Oak\nsecond;Fir, tall;Fir, tall\n";
const STEPS: &str = "type Probe/Text @word\ncheck Probe/Echo text is @echo\npush Probe/Quit\n";

fn with_rows(program: &str, steps: &str) -> Workspace {
    let workspace = Workspace::new(&format!(
        "SetOdtParam TYPE=RECORD\nSetOdtParam Check=effects\nSetOdtParam Data=Words.csv\n{program}\n"
    ));
    workspace.write("InputData/T.rec/capture.steps", steps);
    workspace.write(DATA, ROWS);
    workspace
}

pub(crate) fn updated() -> Workspace {
    let workspace = with_rows("probe", STEPS);
    workspace.run("-s T --update").assert(0, &[]);
    workspace
}

fn baselines(workspace: &Workspace) -> Vec<String> {
    let files = fs::read_dir(workspace.path("OutputRef")).unwrap();
    let mut names = Vec::from_iter(files.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn each_row_is_a_case_with_a_baseline_of_its_own() {
    let workspace = updated();
    assert_eq!(
        baselines(&workspace),
        ["T@first.effects", "T@second.effects"]
    );
    assert!(
        workspace
            .read("OutputRef/T@second.effects")
            .contains("Fir, tall")
    );
    workspace
        .run("-s T -xml")
        .assert(0, &["T/first", "T/second"]);
    workspace.assert_junit("TestResults.xml", &["T/first", "T/second"]);
}

#[test]
fn so_it_is_for_an_iced_application() {
    let pantry = format!("'{}'", program("examples/pantry").display());
    let workspace = with_rows(
        &pantry,
        "type 'Main/New item' @word\npush Main/Add\nclose Main\n",
    );
    workspace.run("-s T").assert(20, &["2 of its 2 cases"]);
    workspace.run("-s T --update").assert(0, &[]);
    assert!(
        workspace
            .read("OutputRef/T@first.effects")
            .contains("+1 \"Oak\"")
    );
    let second = workspace.read("OutputRef/T@second.effects");
    assert!(second.contains("+1 \"Fir, tall\""), "{second}");
    workspace.run("-s T").assert(0, &[]);
    workspace.write(DATA, ROWS.replace("first;Oak", "first;Elm"));
    workspace
        .run("-s T")
        .assert(20, &["1 of its 2 cases", "Elm"]);
}

#[test]
fn a_row_that_fails_fails_the_test_and_is_traced_and_run_again() {
    let workspace = updated();
    workspace.write(DATA, ROWS.replace("Oak;Oak", "Oak;Ash"));
    let said = workspace.run("-s T -html");
    said.assert(
        20,
        &["1 of its 2 cases failed, first first", "OK    T/second"],
    );
    let report = fs::read(workspace.root().join("TestResults.json")).unwrap();
    let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
    let cases = &report["tests"][0]["cases"];
    assert!(cases[0]["trace"].to_string().contains("Oak"));
    assert!(cases[1]["trace"].is_null());

    workspace.run("--failed").assert(20, &["Ash"]);
    workspace.write(DATA, ROWS);
    workspace.run("--failed").assert(0, &[]);
    workspace
        .run("--failed")
        .assert(2, &["no selected test failed"]);
}

#[test]
fn adding_moving_or_dropping_a_row_breaks_no_other() {
    let workspace = with_rows("probe", STEPS);
    workspace.write(DATA, "word,echo,note\nOak,Oak,\nFir,Fir,\n");
    workspace.run("-s T --update").assert(0, &[]);
    workspace.write(DATA, "word,echo,note\nOak,Oak,again\nFir,Fir,\nOak,Oak,\n");
    let words = ["1 of its 3 cases failed", "baseline is missing"];
    workspace.run("-s T").assert(20, &words);

    workspace.write(DATA, "word,echo\nFir,Fir\n");
    workspace.run("-s T").assert(0, &[]);
    let words = ["no row of Words.csv has these baselines any more: T@Oak-"];
    workspace.run("-s T --update").assert(0, &words);
}

#[test]
fn data_that_gives_no_run_fails() {
    let workspace = updated();
    workspace.write(DATA, "word,echo\n\n");
    workspace.run("-s T").assert(1, &["Words.csv", "no rows"]);
    workspace.write(DATA, "word\nOak\n");
    let said = workspace.run("-s T");
    assert!(
        said.code != 0 && said.text.contains("echo"),
        "{}",
        said.text
    );
    fs::remove_file(workspace.path(DATA)).unwrap();
    for flags in ["-s T", "-s T --update", "-s T --heal"] {
        workspace.run(flags).assert(1, &["cannot use", "Words.csv"]);
    }
}

#[test]
fn data_after_the_application_is_an_error() {
    let workspace = Workspace::new("SetOdtParam TYPE=RECORD\nprobe\nSetOdtParam Data=Words.csv\n");
    workspace.write("InputData/T.rec/capture.steps", "push Probe/Quit\n");
    workspace.write(DATA, ROWS);
    workspace.run("-s T").assert(1, &["before the application"]);
}

#[test]
fn a_script_sees_its_row_and_no_row_of_an_outer_run() {
    let workspace =
        Workspace::new("SetOdtParam data = Words.csv\nprintf %s \"$DACAPO_ROW\" >row\n");
    workspace.write(DATA, ROWS);
    workspace
        .shell("DACAPO_ROW=outer mkodt -s T")
        .assert(0, &[]);
    assert_eq!(
        workspace.read("Output/T@first/row"),
        r#"{"cells":{"case":"first","echo":"Oak","word":"Oak"},"name":"first"}"#
    );
}

#[test]
fn an_edit_of_the_record_follows_into_the_baseline_of_each_row() {
    let workspace = updated();
    let rename = |old: &str, new: &str| {
        let edit = format!("recordtools -ChangeSubPath {old} {new} Samples.tst --in-place");
        workspace.shell(&edit).assert(0, &["2 baseline(s)"]);
    };
    rename("Text", "Entry");
    let renamed = workspace.read("OutputRef/T@second.effects");
    assert!(renamed.contains("Probe/Entry text") && !renamed.contains("Probe/Text"));
    rename("Entry", "Text");
    workspace.run("-s T").assert(0, &[]);
}

#[test]
fn a_secret_that_names_the_rows_gets_a_warning() {
    let program = "export DACAPO_SECRET_K=violet-mango\nprobe";
    let workspace = with_rows(program, "type Probe/Text @code\npush Probe/Quit\n");
    workspace.write(DATA, "code\nviolet-mango\n");
    let said = workspace.run("-s T --update");
    said.assert(0, &["the column code holds a secret"]);
}
