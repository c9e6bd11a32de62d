//! `--live`, with `stockroom`, whose server is a file that gains a line for each real request.

use std::fs;

use dacapo_format::events;
use dacapo_target::NodePath;
use dacapo_testing::steps::{push, step};
use dacapo_testing::workspace::{PROBE, Said, Workspace};

const ANSWERS: &str = "InputData/T.rec/capture.answers";
const EFFECTS: &str = "OutputRef/T.effects";
const PRELUDE: &str = r#"SetOdtParam TYPE=RECORD Check=effects
export STOCKROOM_SERVER="$WSROOT/server"
"#;
const STORED: &str = r#"# dacapo answers, format 1

[CR1] call "Stock"
    {"part": ""}

[CR2] answer "Stock"
    {"Ok": 120}
"#;

/// A scenario that counts the stock, and was told 120. The server now has `stock`.
fn stockroom(stock: u32, commands: &str) -> Workspace {
    let script = |commands: &str| format!("{PRELUDE}{commands}\n");
    let mut answer = step("", events::ANSWER, &["Stock".into()]);
    answer.path = NodePath::root();
    let count = step("Stockroom/Count", "pushBActivate", &[]);
    let close = step("Stockroom", "windClose", &[]);
    let workspace = Workspace::with_record(&script("stockroom"), &[count, answer, close]);
    workspace.write(ANSWERS, STORED);
    workspace.run("-s T --update").assert(0, &[]);
    workspace.write("TestCases/T.sh", script(commands));
    fs::write(workspace.root().join("server"), format!("{stock}\n")).unwrap();
    workspace
}

fn requests(workspace: &Workspace) -> usize {
    let server = fs::read_to_string(workspace.root().join("server")).unwrap();
    server.lines().count() - 1
}

#[test]
fn only_the_flag_sends_a_question_to_the_server() {
    let workspace = stockroom(120, "echo \"[$DACAPO_LIVE]\"; stockroom");
    let mut inheriting = workspace.command("-s T -X");
    inheriting.env("DACAPO_LIVE", "1");
    Said::from(inheriting.output().unwrap()).assert(0, &["[]"]);
    assert_eq!(requests(&workspace), 0);

    let said = workspace.run("-s T -X --live --repeat 2");
    said.assert(0, &["[1]", "1 call(s) or stream(s) went to the real world"]);
    assert_eq!(requests(&workspace), 2);
}

#[test]
fn a_script_cannot_make_a_replay_or_a_trial_live() {
    let workspace = stockroom(120, "DACAPO_LIVE=1 stockroom");
    workspace.run("-s T").assert(1, &["only `mkodt --live`"]);
    assert_ne!(workspace.run("-s T --explore --steps 50").code, 0);
    assert_eq!(requests(&workspace), 0);
}

#[test]
fn drift_is_reported_as_live_and_its_trace_does_not_ask_again() {
    let workspace = stockroom(7, "stockroom");
    let said = workspace.run("-s T --live -html -xml");
    said.assert(20, &["120", "this run was live"]);
    assert_eq!(requests(&workspace), 1);

    let page = fs::read_to_string(workspace.root().join("TestResults.html")).unwrap();
    assert!(page.contains("drawn with the stored answers"));
    assert!(page.contains("T --live"));
    workspace.assert_junit("TestResults.xml", &[r#"name="live" value="true""#]);
}

#[test]
fn live_runs_have_a_history_of_their_own() {
    let workspace = stockroom(7, "stockroom");
    workspace.run("-s T").assert(0, &[]);
    workspace.run("-s T --live").assert(20, &[]);
    workspace.run("--failed").assert(2, &[]);
    workspace.run("-s T").assert(0, &[]);
    workspace
        .run("--failed --live --list")
        .assert(0, &["Samples/T"]);
}

#[test]
fn a_pass_that_asked_nothing_of_the_real_world_says_so() {
    let without_calls = Workspace::with_record(PROBE, &[push("Quit")]);
    for (workspace, reason) in [
        (without_calls, "no recorded call"),
        (Workspace::new("true"), "replays no record"),
        (stockroom(7, "unset DACAPO_LIVE; stockroom"), "older dacapo"),
    ] {
        let said = workspace.run("-s T --live -q");
        said.assert(0, &["--live compared nothing", reason]);
    }
}

#[test]
fn an_update_shows_the_new_answers_and_can_be_undone() {
    let workspace = stockroom(7, "stockroom");
    workspace.run("-s T --update").assert(0, &[]);
    assert_eq!(workspace.read(ANSWERS), STORED);

    let changes = [
        r#"[CR2] answer "Stock""#,
        r#"-     {"Ok": 120}"#,
        r#"+     {"Ok": 7}"#,
    ];
    workspace.run("-s T --live --update").assert(0, &changes);
    assert!(workspace.read(EFFECTS).contains("7 in stock"));
    workspace.run("-s T").assert(0, &[]);

    workspace.run("--undo").assert(0, &["capture.answers"]);
    assert_eq!(workspace.read(ANSWERS), STORED);
    workspace.run("-s T").assert(0, &[]);
}

#[test]
fn an_update_takes_no_answers_unless_the_whole_test_passes() {
    let workspace = stockroom(7, "stockroom; exit 3");
    workspace
        .run("-s T --live --update")
        .assert(3, &["did not pass"]);
    assert_eq!(workspace.read(ANSWERS), STORED);
}

#[test]
fn an_update_does_not_write_over_an_edit_that_was_made_meanwhile() {
    let edit = "echo '# mine' >>\"$ADL_ODT_REC/capture.answers\"";
    let workspace = stockroom(7, &format!("stockroom; {edit}"));
    let said = workspace.run("-s T --live --update");
    said.assert(1, &["capture.answers was changed during the replay"]);
    assert_eq!(workspace.read(ANSWERS), format!("{STORED}# mine\n"));
    assert!(workspace.read(EFFECTS).contains("120 in stock"));
}

#[test]
fn a_repeated_update_takes_the_first_answers_with_the_effects_that_go_with_them() {
    let workspace = stockroom(7, "stockroom; echo 8 >\"$STOCKROOM_SERVER\"");
    let said = workspace.run("-s T --live --update --repeat 2");
    said.assert(0, &["two runs got different answers", r#"{"Ok": 8}"#]);
    assert!(workspace.read(ANSWERS).contains(r#"{"Ok": 7}"#));
    workspace.run("-s T").assert(0, &[]);
}

/// With the answers of two rows, whose server has 120 and 7.
fn with_rows_of_stock() -> Workspace {
    let commands = r#"SetOdtParam Data=Stock.csv
case $DACAPO_ROW in *low*) echo 7 ;; *) echo 120 ;; esac >"$STOCKROOM_SERVER"
stockroom"#;
    let workspace = stockroom(120, commands);
    workspace.write("InputData/Stock.csv", "case\nusual\nlow\n");
    workspace.run("-s T --live --update").assert(0, &[]);
    workspace
}

#[test]
fn a_row_of_data_has_answers_of_its_own_only_if_they_differ() {
    let workspace = with_rows_of_stock();
    assert_eq!(workspace.read(ANSWERS), STORED);
    let own = |row: &str| format!("InputData/T.rec/capture@{row}.answers");
    assert!(!workspace.path(&own("usual")).exists());
    assert!(workspace.read(&own("low")).contains(r#"{"Ok": 7}"#));

    workspace.run("-s T").assert(0, &[]);
    fs::remove_file(workspace.path(&own("low"))).unwrap();
    workspace
        .run("-s T")
        .assert(20, &["1 of its 2 cases failed, first low"]);
}

#[test]
fn the_answers_of_a_row_follow_a_step_into_a_part() {
    let workspace = with_rows_of_stock();
    let extract = "recordtools -Extract Count Samples.tst/*/InputData/T.rec CR1 CR2 --in-place";
    workspace.shell(extract).assert(0, &[]);
    workspace.run("-s T").assert(0, &[]);
}
