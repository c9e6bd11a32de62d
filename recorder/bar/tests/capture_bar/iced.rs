//! The bar as a program of its own, beside the capture of `chores`.

use std::process::{Command, Stdio};

use dacapo_testing::desktop::{Desktop, Running, await_step};
use dacapo_testing::workspace::{Workspace, program};

use crate::{BAR, SETTLE};

const CHORES: &str = "^Chores";
const DIALOG: &str = "^Add a checkpoint$";
const LIST: &str = "InputData/home/.local/share/chores/chores.json";

fn workspace() -> Workspace {
    let workspace = Workspace::new("SetOdtParam TYPE=RECORD\nchores\n");
    write_chore(&workspace, "Dust", 20, "Kitchen");
    workspace
}

fn write_chore(workspace: &Workspace, title: &str, minutes: u32, room: &str) {
    let fields = format!(r#""title": "{title}", "room": "{room}", "minutes": {minutes}"#);
    workspace.write(LIST, format!(r#"[{{{fields}, "is_done": false}}]"#));
}

#[test]
fn a_note_a_property_and_a_masked_picture_replay_fail_with_20_and_update() {
    let desktop = Desktop::new();
    // `chores` ends only when its window is closed, which takes a window manager.
    let _openbox = desktop.window_manager();
    let workspace = workspace();
    let capture = desktop.mkodt(&workspace, "-s T -C");
    await_step(&workspace, "Receive");
    desktop.window(CHORES);
    let bar = || desktop.window(BAR);
    bar().click(200, 135).write("one chore").act("key Return");
    await_step(&workspace, "Note");

    // The minutes that are left.
    bar().click(350, 29).act(SETTLE);
    desktop.window(CHORES).click(660, 537);
    desktop.window(DIALOG).click(100, 87).act("key Return");
    await_step(&workspace, "Check that");

    // The window, without the chore's room.
    bar().click(350, 29).act(SETTLE);
    desktop.window(CHORES).click(350, 65);
    let dialog = desktop.window(DIALOG);
    dialog
        .click(100, 139)
        .act(SETTLE)
        .click(75, 328)
        .act(SETTLE);
    desktop.window(CHORES).click(600, 103).act(SETTLE);
    desktop.window(DIALOG).click(272, 377);
    await_step(&workspace, "Check the picture");

    desktop.window(CHORES).act("key alt+F4");
    capture.finish().assert(0, &[]);
    let expected = [
        r#"Receive "Loaded.Ok""#,
        r#"Note: "one chore""#,
        r#"Check that "text" of "20 minutes left" is "20 minutes left""#,
        r#"Check the picture "CR4" of "Main""#,
        r#"Close "Main""#,
    ];
    assert_eq!(workspace.words("capture.rec"), expected);
    let record = workspace.read("InputData/T.rec/capture.rec");
    assert!(
        record.contains("/Main/@"),
        "the mask is kept by its position"
    );
    workspace.run("-s T").assert(0, &[]);

    write_chore(&workspace, "Dust", 25, "Kitchen");
    let words = ["a checkpoint differs", "25 minutes left", "one chore"];
    workspace.run("-s T").assert(20, &words);

    write_chore(&workspace, "Sweep", 20, "Kitchen");
    workspace.run("-s T").assert(20, &["a picture differs"]);
    workspace.run("-s T --update").assert(0, &["T.CR4.png"]);
    workspace.run("-s T").assert(0, &[]);

    // The masked text is still found when it says something else. Only its width then differs.
    write_chore(&workspace, "Sweep", 20, "Garden");
    workspace.run("-s T --update").assert(0, &[]);
}

#[test]
fn a_capture_goes_on_when_its_bar_dies_during_a_pause() {
    let desktop = Desktop::new();
    // `chores` ends only when its window is closed, which takes a window manager.
    let _openbox = desktop.window_manager();
    let workspace = workspace();
    let capture = desktop.mkodt(&workspace, "-s T -C");
    await_step(&workspace, "Receive");
    desktop.window(CHORES);
    let bar = desktop.window(BAR);
    bar.click(258, 29).act(SETTLE);
    desktop.window(CHORES).click(75, 65).act(SETTLE);
    bar.act(&format!("windowkill {} {SETTLE}", bar.id));

    desktop.window(CHORES).click(20, 103);
    await_step(&workspace, "Click");
    desktop.window(CHORES).act("key alt+F4");
    capture.finish().assert(0, &["the capture bar has ended"]);
    let steps = workspace.words("capture.rec");
    assert_eq!(steps[1..], [r#"Click "Dust""#, r#"Close "Main""#]);
}

#[test]
fn the_bar_ends_when_its_input_does() {
    let desktop = Desktop::new();
    let mut command = Command::new(program("dacapo-capture-bar"));
    command.env("DISPLAY", &desktop.display);
    command.env_remove("WAYLAND_DISPLAY");
    let mut bar = Running::start(command.stdin(Stdio::piped()));
    desktop.window(BAR);
    drop(bar.child().stdin.take());
    bar.finish().assert(0, &[]);
}

#[cfg(unix)]
#[test]
fn the_application_takes_the_focus_back_from_a_bar_that_opens_late() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    use dacapo_testing::desktop::wait_for;

    let desktop = Desktop::new();
    let _openbox = desktop.window_manager();
    let script = "SetOdtParam TYPE=RECORD\nPATH=\"$ADL_ODT_IN:$PATH\" chores\n";
    let workspace = Workspace::new(script);
    write_chore(&workspace, "Dust", 20, "Kitchen");
    let late_bar = "InputData/dacapo-capture-bar";
    let gate = workspace.path("gate");
    let late = format!(
        "#!/bin/sh\nuntil [ -e '{}' ]; do sleep 0.1; done\nexec '{}'\n",
        gate.display(),
        program("dacapo-capture-bar").display()
    );
    workspace.write(late_bar, late);
    fs::set_permissions(workspace.path(late_bar), Permissions::from_mode(0o755)).unwrap();

    let capture = desktop.mkodt(&workspace, "-s T -C");
    let chores = desktop.window(CHORES);
    chores.click(100, 27);
    await_step(&workspace, "Click");
    let bars = || desktop.xdotool(&["search", "--onlyvisible", "--name", BAR]);
    assert_eq!(bars(), "");
    fs::write(gate, "").unwrap();
    wait_for("the bar", || !bars().is_empty());
    chores.act(SETTLE);
    wait_for("the focus", || {
        desktop.xdotool(&["getwindowfocus"]) == chores.id
    });

    chores.write("walrus");
    await_step(&workspace, "Type \"walrus\"");
    capture.interrupt();
}
