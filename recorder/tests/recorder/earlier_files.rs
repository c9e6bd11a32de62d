//! A capture loses neither the record before it, nor the journal of one that crashed.

use dacapo_store::Journal;
use dacapo_testing::desktop::Desktop;
use dacapo_testing::steps::{gallery_menu, step};
use dacapo_testing::workspace::{GALLERY, Workspace};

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
