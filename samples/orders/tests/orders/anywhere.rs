//! The scenarios pass with no server, on any day, in any time zone and at any speed.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};

use dacapo_testing::desktop::{Desktop, Running};
use dacapo_testing::workspace::Workspace;
use jiff::{SignedDuration, Timestamp};

use crate::suite::{self, all_pass};

/// Not even loopback is up in there.
const NO_NETWORK: &str = "unshare --map-current-user --net";
/// The monotonic clock stays real: the kernel would wait 400 days for a faked deadline.
const DAYS_AHEAD: &str = "faketime --exclude-monotonic -f +400d";
/// At the time of the captures, it was still the day before there.
const OTHER_ZONE: &str = "TZ=America/Los_Angeles";

/// The date that the application reads in a new capture, when `prefix` comes before `mkodt`.
fn captured_date(prefix: &str) -> String {
    let desktop = Desktop::new();
    let workspace = Workspace::new("SetOdtParam TYPE=RECORD\norders\n");
    let mut command = workspace.shell_command(&format!("{prefix} mkodt -s T -C"));
    let mkodt = Running::start(command.env("DISPLAY", &desktop.display));
    desktop.window("^Sign in$").act("key Escape");
    mkodt.finish().assert(0, &[]);
    let answers = workspace.read("InputData/T.rec/capture.answers");
    let (_, rest) = answers.split_once("read \"date\"").unwrap();
    rest.split('"').nth(1).unwrap().to_owned()
}

#[test]
fn with_no_server_and_no_attempt_to_reach_one() {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    listener.set_nonblocking(true).unwrap();
    let address = listener.local_addr().unwrap();

    let workspace = suite::copy();
    let said = workspace.shell(&format!("ORDERS_SERVER=http://{address} mkodt -a"));
    all_pass(said, &workspace);
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
#[ignore = "needs the right to make a network namespace; ./dev test runs it where it has that"]
fn with_no_network() {
    let workspace = suite::copy();
    let said = workspace.shell(&format!("{NO_NETWORK} mkodt -a"));
    all_pass(said, &workspace);

    // The control: in there, the script's own server is out of reach.
    let said = workspace.shell(&format!("{NO_NETWORK} mkodt -s EmptySignIn --live"));
    said.assert(20, &["network unreachable"]);
}

#[test]
fn four_hundred_days_ahead() {
    let expected = Timestamp::now() + SignedDuration::from_hours(400 * 24);
    let seen: Timestamp = captured_date(DAYS_AHEAD).parse().unwrap();
    assert_eq!(seen.duration_since(expected).as_hours(), 0, "{seen}");

    let workspace = suite::copy();
    let said = workspace.shell(&format!("{DAYS_AHEAD} mkodt -a"));
    all_pass(said, &workspace);
}

#[test]
fn in_another_time_zone() {
    let seen = captured_date(OTHER_ZONE);
    assert!(seen.ends_with("[America/Los_Angeles]"), "{seen}");

    let workspace = suite::copy();
    let said = workspace.shell(&format!("{OTHER_ZONE} mkodt -a"));
    all_pass(said, &workspace);
}

#[test]
fn on_screen_at_two_speeds() {
    let desktop = Desktop::new();
    let workspace = suite::copy();
    for milliseconds in ["1", "60"] {
        let mut command = workspace.command("-a --headed -q");
        command.env("DISPLAY", &desktop.display);
        command.env("CATRecordReplayTimer", milliseconds);
        all_pass(Running::start(&mut command).finish(), &workspace);
    }
}

#[test]
fn through_the_view() {
    let workspace = suite::copy();
    all_pass(workspace.run("-a --input view --strict"), &workspace);
}
