//! `--input os`, and its helper.

use std::io::Write;
use std::process::{Command, Stdio};

use dacapo_format::Datum;
use dacapo_protocol::os_input::{HELPER, Order};
use dacapo_testing::desktop::{Desktop, Running, wait_for};
use dacapo_testing::steps::{push, step};
use dacapo_testing::workspace::{GALLERY, PROBE, Workspace, program};
use rustix::process::{Pid, Signal, kill_process};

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
