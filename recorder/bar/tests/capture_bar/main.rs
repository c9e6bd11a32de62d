//! The capture bar, under real input.

mod iced;

use dacapo_testing::desktop::{Desktop, await_step};
use dacapo_testing::workspace::{PROBE, Workspace};

const BAR: &str = "^dacapo capture$";
/// Long enough for a click in one window to be handled before a click in another.
const SETTLE: &str = "sleep 1";

#[test]
fn a_checkpoint_and_a_note_are_added_while_a_box_is_open_and_the_bar_is_not_recorded() {
    let desktop = Desktop::new();
    let workspace = Workspace::new(PROBE);
    let capture = desktop.mkodt(&workspace, "-s T -C");
    desktop.window("^Probe$").click(62, 30).click(110, 410);
    desktop.window("^Question$");
    desktop
        .window(BAR)
        .click(200, 135)
        .write("asked")
        .act("key Return");
    await_step(&workspace, "Note");
    for (row, words) in [(0, "Check that"), (3, "Check the picture")] {
        desktop.window(BAR).click(350, 29).act(SETTLE);
        desktop.window("^Probe$").click(19, 30);
        desktop
            .window("^Add a checkpoint$")
            .click(100, 87 + 26 * row)
            .act("key Return");
        await_step(&workspace, words);
    }
    desktop.window("^Question$").act("key Return");
    await_step(&workspace, "Answer");
    desktop.window("^Probe$").click(595, 410);
    capture.finish().assert(0, &[]);
    insta::assert_snapshot!(workspace.words("capture.rec").join("\n"));
    assert!(workspace.path("OutputRef/T.CR5.png").exists());
    workspace.run("-s T").assert(0, &[]);
}

#[test]
fn a_pause_with_a_button_held_records_no_half_gesture() {
    let desktop = Desktop::new();
    let workspace = Workspace::new("SetOdtParam TYPE=RECORD\nsketcher\n");
    let capture = desktop.mkodt(&workspace, "-s T -C");
    desktop.window("Sketcher$").act("at 500 300 mousedown 1");
    await_step(&workspace, "Press");
    // While the button is held only the keyboard can reach the bar, where Alt+P pauses.
    desktop.window(BAR).act("key alt+p");
    await_step(&workspace, "Release");
    desktop
        .window("Sketcher$")
        .act("at 550 350 mouseup 1")
        .click(285, 54)
        .act(SETTLE);
    desktop.window(BAR).act("key alt+p").act(SETTLE);
    desktop.window("Sketcher$").act("key ctrl+q");
    capture.finish().assert(0, &[]);
    let verbs: Vec<String> = workspace
        .words("capture.rec")
        .iter()
        .map(|words| words.split(' ').next().unwrap().to_owned())
        .collect();
    assert_eq!(verbs, ["Press", "Release", "Choose"]);
}
