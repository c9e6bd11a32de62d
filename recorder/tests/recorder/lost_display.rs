//! A capture whose display goes away. X11's library ends the process, but under Wayland the event
//! loop only returns, as it does after a person has quit.

use std::fs;
use std::process::Command;

use dacapo_format::Datum;
use dacapo_testing::desktop::{Desktop, Running, await_step, wait_for};
use dacapo_testing::steps::{push, step};
use dacapo_testing::workspace::Workspace;

#[test]
fn a_capture_that_loses_its_compositor_fails_and_leaves_the_record() {
    let script = "SetOdtParam TYPE=RECORD\nprobe\n";
    let workspace = Workspace::with_record(script, &[push("Add"), push("Add"), push("Quit")]);
    lose_compositor(&workspace, "Push");
}

fn iced_workspace() -> Workspace {
    let script = "SetOdtParam TYPE=RECORD\nchores\n";
    let resize = |side| {
        step(
            "Main",
            "Resize",
            &[Datum::Double(side), Datum::Double(side)],
        )
    };
    Workspace::with_record(script, &[resize(500.0), resize(600.0)])
}

#[test]
fn an_iced_capture_that_loses_its_compositor_fails_and_leaves_the_record() {
    lose_compositor(&iced_workspace(), "Resize");
}

#[test]
fn an_iced_capture_that_loses_its_x_server_says_so() {
    let workspace = iced_workspace();
    let desktop = Desktop::new();
    let capture = desktop.mkodt(&workspace, "-s T -C --from CR1");
    desktop.window("^Chores");
    await_step(&workspace, "Resize");
    drop(desktop);

    let said = capture.finish();
    assert_ne!(said.code, 0, "{}", said.text);
    assert!(said.text.contains("the display was lost"), "{}", said.text);
    assert!(!said.text.contains("ui.quit()"), "{}", said.text);
}

fn lose_compositor(workspace: &Workspace, first_step: &str) {
    let record = workspace.path("InputData/T.rec/capture.rec");
    let before = fs::read(&record).unwrap();

    let sockets = tempfile::tempdir().unwrap();
    let mut weston = Command::new("weston");
    weston.args(["--backend=headless-backend.so", "--no-config", "--socket=s"]);
    let compositor = Running::start(weston.env("XDG_RUNTIME_DIR", sockets.path()));
    let socket = sockets.path().join("s");
    wait_for("the compositor", || socket.exists());

    // The kept step gives the capture something to save, with no need of a mouse.
    let mut mkodt = workspace.command("-s T -C --from CR1");
    let capture = Running::start(mkodt.env("WAYLAND_DISPLAY", socket));
    await_step(workspace, first_step);
    drop(compositor);

    let said = capture.finish();
    assert_ne!(said.code, 0, "{}", said.text);
    assert_eq!(fs::read(&record).unwrap(), before);
}
