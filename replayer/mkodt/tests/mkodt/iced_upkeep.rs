//! Traces, causes, shrinking, exploration and coverage of an iced application.

use dacapo_testing::pantry::{Pantry, click, close, push, saved, tour};
use dacapo_testing::steps;

const INPUT: &str = "Samples.tst/FunctionTests/InputData";

#[test]
fn failures_are_grouped_by_what_is_shown_and_traced_with_pictures() {
    let pantry = Pantry::new(&tour());
    pantry.add("Short", &[push("Save"), saved(), close()]);
    pantry.add("Empty", &[push("Tools"), push("Clear"), close()]);
    let said = pantry.run("twice,Flour=Meal,Rice=Corn", "mkodt -a -html");
    let lines = [
        "2 causes",
        r#""2 saves" instead of "1 saves""#,
        r#""Meal" instead of "Flour""#,
    ];
    said.assert(3, &lines);
    let pictures = pantry.run("", "cat TestResults*.html");
    pictures.assert(0, &["data:image/png;base64,", "Shelf list"]);
}

#[test]
fn a_shrunk_record_keeps_the_message_that_the_fault_needs_and_its_cause() {
    let pantry = Pantry::new(&tour());
    let said = pantry.run("fragile,connected", "mkodt -s T --shrink || true");
    let steps = [
        "1. Click \"Save\"",
        "2. Receive \"Saved\"",
        "3. Click \"Delete\"",
    ];
    said.assert(0, &["shrunk from 14 steps to 3"]);
    said.assert(0, &steps);
}

#[test]
fn a_trial_gives_up_at_once_on_a_message_whose_cause_it_lacks() {
    let pantry = Pantry::new(&[close()]);
    let record = steps::bytes(&[saved(), close()]);
    pantry.0.write("InputData/T.rec/capture.rec", record);
    let pantry_program = dacapo_testing::workspace::program("examples/pantry");
    let trial = format!(
        "DACAPO_REQUEST='[1,{{\"candidates\":true}}]' {}={INPUT}/T.rec '{}'",
        dacapo_protocol::variables::REPLAY,
        pantry_program.display()
    );
    let said = pantry.run("connected", &trial);
    said.assert(10, &["no task or subscription is left to bring it"]);
}

#[test]
fn an_exploration_finds_a_panic_behind_a_task_and_nothing_in_the_sound_program() {
    let pantry = Pantry::new(&tour());
    // The seed decides everything only if the task's thread is prompt, and no slow step is a hang.
    let explore = "mkodt -s T --explore --seed 1 --steps 300 --hang-after 600";
    pantry.run("prompt", explore).assert(0, &[]);
    let said = pantry.run("prompt,fragile", &format!("{explore} && exit 99 || true"));
    said.assert(0, &["deleted after a save", "Receive \"Saved\""]);
}

#[test]
fn coverage_lists_the_controls_that_no_step_used_and_no_plain_text() {
    let sort = click("Toggle", "Sorted");
    let pantry = Pantry::new(&[push("Tools"), sort, push("Rice/Delete"), close()]);
    let said = pantry.run("", "mkodt -a --coverage");
    said.assert(0, &["Main/Clear", "Main/Save", "Main/Note"]);
    for absent in ["Main/Tools", "Main/Sorted", "Delete", "saves"] {
        assert!(!said.text.contains(absent), "{}", said.text);
    }
}

#[test]
fn a_copy_of_a_scenario_keeps_its_home_with_the_hidden_folders() {
    let pantry = Pantry::new(&[close()]);
    pantry
        .0
        .write("InputData/T.rec/home/.config/pantry", "Tea Jam");
    pantry.add("T", &[push("Jam/Delete"), close()]);
    for (source, copy) in [("T.rec", "Folder"), ("T.rec/capture.rec", "File")] {
        let commands = format!(
            "recordtools -ChangeSubPath Delete Remove {INPUT}/{source} -d {INPUT}/{copy}.rec
            cp {INPUT}/../TestCases/T.sh {INPUT}/../TestCases/{copy}.sh
            mkodt -s {copy}"
        );
        pantry.run("Delete=Remove", &commands).assert(0, &[]);
    }
}
