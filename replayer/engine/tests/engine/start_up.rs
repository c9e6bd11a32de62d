//! The state at start-up, and long lists, in the baselines of both kinds of application.

use dacapo_format::Interaction;
use dacapo_testing::pantry::{EFFECTS_FILE, Pantry, close};
use dacapo_testing::steps::{self, push, step};
use dacapo_testing::workspace::{PROBE, Workspace};

const AT_START_UP: &str = "the state at start-up differs";

fn updated(record: &[Interaction]) -> Workspace {
    let workspace = Workspace::with_record(&format!("SetOdtParam Check=effects\n{PROBE}"), record);
    workspace.run("-s T --update").assert(0, &[]);
    workspace
}

#[test]
fn a_label_that_no_step_touches_is_compared() {
    let workspace = updated(&[push("Add"), push("Quit")]);
    let baseline = workspace.read(EFFECTS_FILE);
    workspace.write(EFFECTS_FILE, baseline.replace("\"Grow\"", "\"Swell\""));
    let said = workspace.run("-s T");
    said.assert(20, &[AT_START_UP, "Probe/Grow", "Swell", "mkodt --review"]);
    assert!(!said.text.contains("at:"), "{}", said.text);

    let pantry = Pantry::new(&[close()]);
    let said = pantry.run("Save=Store", "mkodt -s T");
    said.assert(20, &[AT_START_UP, "\"Save\"", "\"Store\""]);
}

#[test]
fn a_step_that_fails_is_reported_first_and_start_up_beside_it() {
    let pantry = Pantry::new(&[dacapo_testing::pantry::push("Lock"), close()]);
    let said = pantry.run("Lock=Bolt", "mkodt -s T");
    said.assert(1, &["CR1", "start-up differs from the baseline too"]);
}

#[test]
fn a_new_baseline_that_has_lost_the_block_fails() {
    let workspace = updated(&[push("Add"), push("Quit")]);
    let baseline = workspace.read(EFFECTS_FILE);
    let blocks = baseline.split("\n\n");
    let rest: Vec<&str> = blocks.filter(|it| !it.starts_with("[start-up]")).collect();
    workspace.write(EFFECTS_FILE, rest.join("\n\n"));
    workspace.run("-s T").assert(20, &[AT_START_UP]);
}

#[test]
fn a_text_of_thousands_of_lines_has_a_small_baseline_that_finds_one_wrong_line() {
    let record = |wrong: &str| {
        let lines: Vec<String> = (1..=5000).map(|n| format!("Line {n}.")).collect();
        let text = lines.join("\n").replace("Line 2517.", wrong);
        let typing = step("Probe/Text", "editModify", &[text.as_str().into()]);
        [typing, push("Quit")]
    };
    let workspace = updated(&record("Line 2517."));
    assert!(workspace.read(EFFECTS_FILE).len() < 4000);
    workspace.run("-s T").assert(0, &[]);
    let wrong = steps::bytes(&record("Lime 2517."));
    workspace.write("InputData/T.rec/capture.rec", wrong);
    let words = [r#"line 2517 is wrong: "Lime 2517.""#, "effects.found.txt"];
    workspace.run("-s T").assert(20, &words);
}

#[test]
fn so_has_an_iced_window_of_thousands_of_rows() {
    let pantry = Pantry::new(&[close()]);
    pantry
        .run("thousands", "mkodt -s T --update")
        .assert(0, &[]);
    assert!(pantry.0.read(EFFECTS_FILE).len() < 4000);
    pantry.run("thousands", "mkodt -s T").assert(0, &[]);
    let said = pantry.run("thousands,Jar 1517=Jam 1517", "mkodt -s T");
    said.assert(20, &[r#"is wrong: "Jam 1517""#]);
}
