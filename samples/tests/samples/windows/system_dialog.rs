//! The system's file dialog, as a stand-in portal on a session bus of the test's own.

use std::io::Read;
use std::os::unix::fs::symlink;
use std::process::Command;
use std::{env, fs};

use dacapo_testing::desktop::{Desktop, Running, await_step, wait_for};
use dacapo_testing::workspace::{GALLERY, Workspace};

use super::assert_replays_through_the_view;

const PORTAL: &str = include_str!("portal.py");
/// It names no services, so that the bus cannot start a real portal.
const BUS_CONFIGURATION: &str = r#"<busconfig>
    <listen>unix:tmpdir=/tmp</listen>
    <policy context="default">
        <allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
    </policy>
</busconfig>"#;
/// Whichever dialog is shown, this is what `gallery` records.
const RECORD: [&str; 7] = [
    r#"Choose "Open with the system's dialog…""#,
    r#"Choose "${ADL_ODT_IN}/old notes.txt" in "Open a text""#,
    r#"Choose "Save with the system's dialog…""#,
    r#"Choose "${ADL_ODT_OUT}/new.txt" in "Save a text""#,
    r#"Choose "Open with the system's dialog…""#,
    r#"Press CANCEL in "Open a text""#,
    r#"Choose "Quit""#,
];

struct Session {
    _bus: Running,
    address: String,
    _folder: tempfile::TempDir,
    desktop: Desktop,
    workspace: Workspace,
}

impl Session {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let configuration = folder.path().join("bus.conf");
        fs::write(&configuration, BUS_CONFIGURATION).unwrap();
        let socket = folder.path().join("bus");
        let address = format!("unix:path={}", socket.display());
        let mut bus = Command::new("dbus-daemon");
        bus.args(["--nofork", "--address", &address, "--config-file"]);
        let bus = Running::start(bus.arg(configuration));
        wait_for("the session bus", || socket.exists());

        let workspace = Workspace::new(GALLERY);
        workspace.write("InputData/old notes.txt", "");
        Self {
            _bus: bus,
            address,
            _folder: folder,
            desktop: Desktop::new(),
            workspace,
        }
    }

    fn start(&self, command: &mut Command) -> Running {
        command.env("DISPLAY", &self.desktop.display);
        Running::start(command.env("DBUS_SESSION_BUS_ADDRESS", &self.address))
    }

    fn mkodt(&self, arguments: &str) -> Running {
        self.start(&mut self.workspace.command(arguments))
    }

    /// Starts the portal, and waits until it has its name.
    fn portal(&self, answers: &[&str]) -> Running {
        let mut python = Command::new("/usr/bin/python3");
        let mut portal = self.start(python.args(["-c", PORTAL]).args(answers));
        let output = portal.child().stdout.as_mut().unwrap();
        output.read_exact(&mut [0; "ready\n".len()]).unwrap();
        portal
    }

    fn path(&self, file: &str) -> String {
        self.workspace.path(file).display().to_string()
    }

    fn press(&self, keys: &str) {
        self.desktop.window("^Gallery$").act(&format!("key {keys}"));
    }

    /// Answers our own dialog, three times.
    fn answer_in_our_dialogs(&self) {
        self.press("ctrl+o");
        let chooser = self.desktop.window("^Open a text$");
        chooser.write("old notes.txt").act("key Return");
        await_step(&self.workspace, RECORD[1]);
        self.press("ctrl+s");
        let chooser = self.desktop.window("^Save a text$");
        chooser.write("new").act("key Return");
        await_step(&self.workspace, RECORD[3]);
        self.press("ctrl+o");
        self.desktop.window("^Open a text$").act("key Escape");
        await_step(&self.workspace, RECORD[5]);
    }

    #[track_caller]
    fn assert_record(&self, capture: Running) {
        self.press("ctrl+q");
        capture.finish().assert(0, &[]);
        assert_eq!(self.workspace.words("capture.rec"), RECORD);
    }
}

#[test]
fn the_systems_dialog_records_as_ours_does_and_a_replay_never_opens_it() {
    let session = Session::new();
    let old = session.path("InputData/old notes.txt");
    let new = session.path("Output/T/new");
    let portal = session.portal(&[&old, &new, "cancel"]);
    let capture = session.mkodt("-s T -C");
    for (keys, answer) in [("ctrl+o", 1), ("ctrl+s", 3), ("ctrl+o", 5)] {
        session.press(keys);
        await_step(&session.workspace, RECORD[answer]);
    }
    session.assert_record(capture);

    assert_replays_through_the_view(&session.workspace);
    session.mkodt("-s T --headed").finish().assert(0, &[]);
    portal.interrupt();
    let said = portal.finish();
    let requests: Vec<&str> = said
        .text
        .lines()
        .filter(|it| it.contains("File x11"))
        .collect();
    let open = "OpenFile x11 'Open a text' [('*.txt', [(0, '*.txt')])]";
    let save = "SaveFile x11 'Save a text' [('*.txt', [(0, '*.txt')])]";
    assert_eq!(requests, [open, save, open]);
}

#[test]
fn our_dialog_stands_in_for_a_portal_that_dies_and_for_none() {
    let session = Session::new();
    let portal = session.portal(&["die"]);
    let capture = session.mkodt("-s T -C");
    session.answer_in_our_dialogs();
    session.assert_record(capture);
    portal.finish().assert(0, &["OpenFile"]);
}

#[test]
fn our_dialog_stands_in_where_libdbus_cannot_be_loaded() {
    let session = Session::new();
    let _portal = session.portal(&[]);
    let broken = tempfile::tempdir().unwrap();
    for library in ["libdbus-1.so", "libdbus-1.so.3"] {
        fs::write(broken.path().join(library), "").unwrap();
    }
    // rfd would show the machine's zenity next.
    symlink("/bin/false", broken.path().join("zenity")).unwrap();
    let mut mkodt = session.workspace.command("-s T -C");
    let own_path = mkodt.get_envs().find(|(name, _)| *name == "PATH");
    let path = own_path.and_then(|(_, path)| path.map(ToOwned::to_owned));
    let path = path.or_else(|| env::var_os("PATH")).unwrap();
    let path = format!("{}:{}", broken.path().display(), path.display());
    mkodt
        .env("PATH", path)
        .env("LD_LIBRARY_PATH", broken.path());

    let capture = session.start(&mut mkodt);
    session.answer_in_our_dialogs();
    session.assert_record(capture);
}
