//! A capture loses neither the record before it, nor the journal of one that crashed, nor test data.

use std::fs;

use dacapo_store::Journal;
use dacapo_testing::desktop::{Desktop, await_step, wait_for};
use dacapo_testing::steps::{gallery_menu, step};
use dacapo_testing::workspace::{GALLERY, Workspace, samples};

const RECORD: &str = "InputData/T.rec/capture.rec";
const ENV_FILE: &str = "InputData/T.rec/capture.env";
const JOURNAL: &str = "InputData/T.rec/capture.crash.rec";

fn with_earlier_record() -> Workspace {
    let typing = step("Gallery/Tabs/Form/User", "editModify", &["a".into()]);
    Workspace::with_record(GALLERY, &[typing, gallery_menu("Quit")])
}

#[test]
fn a_capture_keeps_the_earlier_journal_and_undo_brings_back_the_earlier_record() {
    let desktop = Desktop::new();
    let workspace = with_earlier_record();
    let folders = "# Ours\nread ADL_ODT_IN\n";
    workspace.write(ENV_FILE, folders);
    let mut crashed = Journal::create(&workspace.path("InputData/T.rec")).unwrap();
    crashed.write(&gallery_menu("Abort")).unwrap();
    drop(crashed);
    let record = workspace.read(RECORD);
    let journal = workspace.read(JOURNAL);

    let capture = desktop.mkodt(&workspace, "-s T -C");
    desktop.window("^dacapo capture$");
    desktop.window("^Gallery$").act("key ctrl+q");
    capture
        .finish()
        .assert(0, &["capture.crash.1.rec", "mkodt --undo"]);
    assert_eq!(
        workspace.read("InputData/T.rec/capture.crash.1.rec"),
        journal
    );
    assert_eq!(workspace.read(ENV_FILE), folders);
    assert_ne!(workspace.read(RECORD), record);

    workspace.run("--undo").assert(0, &["the capture of T"]);
    assert_eq!(workspace.read(RECORD), record);
}

#[test]
fn an_input_that_a_capture_saves_over_is_put_back_however_the_capture_ends() {
    const PART: &str = "InputData/part.json";
    let desktop = Desktop::new();
    let part = samples().join("Samples.tst/FunctionTests/InputData/parts/bracket.json");
    // A save does not write this space again.
    let before = fs::read_to_string(part).unwrap() + " ";
    for is_interrupted in [false, true] {
        let workspace = Workspace::new("SetOdtParam TYPE=RECORD\nsketcher\n");
        workspace.write(PART, &before);
        let capture = desktop.mkodt(&workspace, "-s T -C");
        desktop.window("Sketcher$").act("key ctrl+o");
        desktop.window("^Open").write("part.json").act("key Return");
        await_step(&workspace, "Choose \"${ADL_ODT_IN}");
        desktop.window("Sketcher$").act("key ctrl+s");
        wait_for("the save", || workspace.read(PART) != before);
        if is_interrupted {
            capture.interrupt();
        } else {
            desktop.window("Sketcher$").act("key ctrl+q");
        }
        let code = if is_interrupted { 130 } else { 0 };
        capture.finish().assert(code, &["part.json", "put back"]);
        assert_eq!(workspace.read(PART), before);
    }
}
