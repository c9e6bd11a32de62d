//! `--input os`, and its helper.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use dacapo_format::Datum;
use dacapo_protocol::os_input::{HELPER, Order};
use dacapo_testing::desktop::{Desktop, Running, wait_for};
use dacapo_testing::steps::{check, push, step};
use dacapo_testing::workspace::{GALLERY, PROBE, Workspace, program};
use rustix::process::{Pid, Signal, kill_process};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask};

/// How many keys and buttons of the test devices are down.
fn held(desktop: &Desktop) -> usize {
    held_on(desktop, "pointer") + held_on(desktop, "keyboard")
}

fn held_on(desktop: &Desktop, device: &str) -> usize {
    let output = Command::new("xinput")
        .args(["query-state", &format!("Virtual core XTEST {device}")])
        .env("DISPLAY", &desktop.display)
        .output()
        .unwrap();
    assert!(output.status.success());
    let state = String::from_utf8_lossy(&output.stdout);
    state.matches("=down").count()
}

#[test]
fn a_failure_between_a_press_and_its_release_leaves_nothing_down() {
    let press = [50, 50, 100, 100, 1, 0].map(Datum::Int);
    let steps = [
        step("Gallery/Tabs", "tabSelect", &["Drag".into()]),
        step("Gallery/Tabs/Drag/Table", "CATPressEvent", &press),
        push("Gone"),
    ];
    let desktop = Desktop::new();
    let workspace = Workspace::with_record(GALLERY, &steps);

    let said = desktop
        .mkodt(&workspace, "-s T --input os --headed")
        .finish();
    said.assert(
        1,
        &["CR3", "2 of 3 interactions were made with the real mouse"],
    );
    assert_eq!(held(&desktop), 0);
}

#[test]
fn the_helper_lets_go_when_it_is_told_to_end() {
    let desktop = Desktop::new();
    let mut helper = Running::start(
        Command::new(program(HELPER))
            .env("DISPLAY", &desktop.display)
            .stdin(Stdio::piped()),
    );
    let shift_and_control = Order::Hold([true, true, false]);
    let left_button = Order::Button(1, true);
    let input = helper.child().stdin.as_mut().unwrap();
    for order in [shift_and_control, left_button] {
        input.write_all(order.to_line().as_bytes()).unwrap();
    }
    wait_for("two keys and a button", || held(&desktop) == 3);

    kill_process(Pid::from_child(helper.child()), Signal::TERM).unwrap();
    helper.finish();
    assert_eq!(held(&desktop), 0);
}

#[test]
fn without_headed_it_never_touches_the_users_display() {
    let desktop = Desktop::new();
    let workspace = Workspace::with_record(PROBE, &[push("Add"), push("Quit")]);
    let before = desktop.xdotool(&["getmouselocation"]);
    desktop
        .mkodt(&workspace, "-s T --input os")
        .finish()
        .assert(0, &["2 of 2"]);
    assert_eq!(desktop.xdotool(&["getmouselocation"]), before);
}

/// Whether Caps Lock and Num Lock are both on.
fn are_locks_on(desktop: &Desktop) -> bool {
    let (server, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let root = server.setup().roots[screen].root;
    let pointer = server.query_pointer(root).unwrap().reply().unwrap();
    pointer.mask.contains(KeyButMask::LOCK | KeyButMask::MOD2)
}

#[test]
fn it_types_the_same_with_caps_lock_and_num_lock_on_and_leaves_them_on() {
    let text = "Mixed case, 123!";
    let steps = [
        step("Probe/Text", "editModify", &[text.into()]),
        check("Probe/Echo", "text", text),
        push("Quit"),
    ];
    let desktop = Desktop::new();
    desktop.xdotool(&["key", "Caps_Lock", "Num_Lock"]);
    assert!(are_locks_on(&desktop));

    let workspace = Workspace::with_record(PROBE, &steps);
    let replay = desktop.mkodt(&workspace, "-s T --input os --headed");
    replay.finish().assert(0, &["2 of 3"]);
    assert!(are_locks_on(&desktop));
}

#[test]
fn no_click_is_lost_under_a_slow_window_manager() {
    /// It only makes the race likely. No length of it can fail a sound replay.
    const STALL: Duration = Duration::from_millis(30);

    let mut steps = vec![push("Add"); 10];
    steps.extend([
        push("Open"),
        step("Probe/Options", "CATDlgDiaOKNotification", &[]),
        step("Probe/Text", "editModify", &["after".into()]),
        push("Quit"),
    ]);
    let desktop = Desktop::new();
    let mut openbox = desktop.window_manager();
    let manager = Pid::from_child(openbox.child());
    let workspace = Workspace::with_record(PROBE, &steps);

    let mut replay = desktop.mkodt(&workspace, "-s T --input os --headed");
    wait_for("the end of the replay", || {
        kill_process(manager, Signal::STOP).unwrap();
        sleep(STALL);
        kill_process(manager, Signal::CONT).unwrap();
        replay.child().try_wait().unwrap().is_some()
    });
    replay.finish().assert(0, &["14 of 14"]);
}

#[test]
fn a_library_that_the_helper_lacks_is_named() {
    let script = "SetOdtParam TYPE=RECORD\nLD_LIBRARY_PATH=$BROKEN probe\n";
    let workspace = Workspace::with_record(script, &[push("Quit")]);
    fs::write(workspace.root().join("libXtst.so.6"), "").unwrap();
    let mut mkodt = workspace.command("-s T --input os");
    let replay = Running::start(mkodt.env("BROKEN", workspace.root()));
    let cause = "the real input failed: dacapo-os-input: error while loading";
    replay.finish().assert(10, &[cause, "libXtst.so.6"]);
}
