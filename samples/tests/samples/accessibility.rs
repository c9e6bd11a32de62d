//! The samples, worked by a real AT-SPI client on buses of the test's own.

use std::io::ErrorKind;
use std::os::unix::net::UnixListener;
use std::process::Command;

use dacapo_testing::desktop::{Desktop, Running, eventually, wait_for};
use dacapo_testing::workspace::{GALLERY, PROBE, Said, Workspace, program};

const CLIENT: &str = include_str!("screen_reader.py");

/// A desktop with a session bus and an accessibility bus, on which accessibility is off.
struct Session {
    _launcher: Running,
    _bus: Running,
    environment: Environment,
}

struct Environment {
    desktop: Desktop,
    /// A socket's path must be short and plain, which a workspace's is not.
    folder: tempfile::TempDir,
}

impl Environment {
    fn new() -> Self {
        Self {
            desktop: Desktop::new(),
            folder: tempfile::tempdir().unwrap(),
        }
    }

    fn socket(&self) -> std::path::PathBuf {
        self.folder.path().join("bus")
    }

    fn address(&self) -> String {
        format!("unix:path={}", self.socket().display())
    }

    fn start(&self, command: &mut Command) -> Running {
        command
            .env("DISPLAY", &self.desktop.display)
            .env("DBUS_SESSION_BUS_ADDRESS", self.address())
            .env("XDG_RUNTIME_DIR", self.folder.path())
            .env("HOME", self.folder.path())
            .env("GSETTINGS_BACKEND", "memory")
            .env_remove("AT_SPI_BUS_ADDRESS")
            .env_remove("WAYLAND_DISPLAY");
        Running::start(command)
    }
}

impl Session {
    fn new() -> Self {
        let environment = Environment::new();
        let mut bus = Command::new("dbus-daemon");
        bus.args(["--session", "--nofork", "--address", &environment.address()]);
        let bus = environment.start(&mut bus);
        wait_for("the session bus", || environment.socket().exists());
        let mut launcher = Command::new("/usr/libexec/at-spi-bus-launcher");
        launcher.args(["--launch-immediately", "--a11y=0"]);
        let session = Self {
            _launcher: environment.start(&mut launcher),
            _bus: bus,
            environment,
        };
        session.client("desktop()");
        session
    }

    fn with_screen_reader() -> Self {
        let session = Self::new();
        session.client("switch_on()");
        session
    }

    fn start(&self, command: &mut Command) -> Running {
        self.environment.start(command)
    }

    /// Runs a script of the client's, whose lines may be indented, and gives what it prints.
    #[track_caller]
    fn client(&self, script: &str) -> String {
        let lines: Vec<&str> = script.lines().map(str::trim).collect();
        let mut python = Command::new("/usr/bin/python3");
        python.args(["-c", CLIENT, &lines.join("\n")]);
        let said: Said = self.start(&mut python).finish();
        said.assert(0, &[]);
        said.text
    }
}

#[test]
fn a_client_follows_a_link_and_reads_an_images_description() {
    let session = Session::with_screen_reader();
    let workspace = Workspace::new(GALLERY);
    let capture = session.start(&mut workspace.command("-s T -C"));
    session.client(
        r#"click("page tab", "Text")
        find("image", "Hills at noon")
        click("link", "as the sun goes down behind them")
        find("image", "Hills at dusk")
        click("menu item", "Quit")"#,
    );
    capture.finish().assert(0, &[]);
    assert_eq!(
        workspace.words("capture.rec")[1],
        r#"Follow the link "dusk""#
    );
}

#[test]
fn a_scenario_captured_through_at_spi_alone_replays() {
    let session = Session::with_screen_reader();
    let workspace = Workspace::new(GALLERY);
    let secret = ("DACAPO_SECRET_PASSWORD", "hunter2");
    let capture = session.start(workspace.command("-s T -C").envs([secret]));
    session.client(
        r#"set_text("entry", "User", "Zoë")
        set_text("password text", "Password", "hunter2", shown="•••••••")
        set_value("spin button", "Size", 12.5)
        set_value("slider", "Volume", 7)
        click("push button", 'Give 4 stars in "Rating"')
        set_text("entry", "Remarks", "one\ntwo")
        assert find("panel", "Rating").description == "4"
        click("page tab", "Drag")
        click("list item", "Plum")
        await_state("list item", "Plum", "SELECTED")
        find("list box", "Fruit").querySelection().selectChild(0)
        click("push button", "Expand Cellar")
        click("tree item", "Quince")
        click("push button", "Activate Quince")
        click("page tab", "Switches")
        click("toggle button", "Set by your administrator")
        click("toggle button", "Hints")
        await_state("toggle button", "Hints", "PRESSED")
        click("menu", "Filled when opened")
        click("menu item", "A late item")
        click("menu item", "Choose a folder…")
        await_state("dialog", "Choose a folder", "MODAL")
        click("toggle button", "Sound")
        click("push button", "Cancel")
        gone("dialog", "Choose a folder")
        click("menu item", "Quit")"#,
    );
    capture.finish().assert(0, &[]);

    assert_eq!(
        workspace.words("capture.rec"),
        [
            r#"Type "Zoë" in "Your name""#,
            r#"Type "${DACAPO_SECRET_PASSWORD}" in "Password""#,
            r#"Set "Size" to 12.5"#,
            r#"Set "Volume" to 7"#,
            r#"Rate on "Rating""#,
            r#"Type "one\ntwo" in "Remarks""#,
            r#"Turn to the page "Drag""#,
            r#"Select "Plum" in "Fruit""#,
            r#"Also select "Apple" in "Fruit""#,
            r#"Expand "Cellar" in "Store""#,
            r#"Select "Cellar | Quince" in "Store""#,
            r#"Double-click "Cellar | Quince" in "Store""#,
            r#"Turn to the page "Switches""#,
            r#"Switch on "Hints""#,
            r#"Open the menu "Filled when opened""#,
            r#"Choose "A late item""#,
            r#"Choose "Choose a folder…""#,
            r#"Press CANCEL in "Choose a folder""#,
            r#"Choose "Quit""#,
        ]
    );
    for arguments in ["-s T", "-s T --input view"] {
        let replay = workspace.command(arguments).envs([secret]).output();
        Said::from(replay.unwrap()).assert(0, &[]);
    }
}

#[test]
fn a_client_that_comes_late_finds_bounds_and_follows_the_keyboard() {
    let session = Session::new();
    let _probe = session.start(&mut Command::new(program("probe")));
    let desktop = &session.environment.desktop;
    let window = desktop.window("^Probe$");
    session.client("assert desktop().childCount == 0");

    let middle = session.client(
        r#"switch_on()
        box = find("push button", "Add").queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
        print(box.x + box.width // 2, box.y + box.height // 2)"#,
    );
    let (x, y) = middle.lines().next().unwrap().split_once(' ').unwrap();
    desktop.xdotool(&["mousemove", x, y, "click", "1"]);
    session.client(
        r#"find("heading", "1")
        find("entry", "Text").queryComponent().grabFocus()
        await_state("entry", "Text", "FOCUSED")"#,
    );

    window.write("abc").act("key Left");
    session.client(
        r#"field = find("entry", "Text")
        eventually("the caret", lambda: (text_of(field), field.queryText().caretOffset) == ("abc", 2))"#,
    );
    window.act("key Tab space Down");
    session.client(r#"await_state("list item", "Green", "FOCUSED")"#);
}

#[test]
fn a_message_box_is_read_and_shuts_out_the_window_behind_it() {
    let session = Session::with_screen_reader();
    let workspace = Workspace::new(PROBE);
    let capture = session.start(&mut workspace.command("-s T -C"));
    session.client(
        r#"click("list item", "Blue")
        click("list item", "Bolt, M8, Brass")
        click("push button", "Ask")
        find("label", "Is this a question?")
        click("push button", "Add")
        click("push button", "Yes")
        find("label", "yes")
        click("push button", "Quit")"#,
    );
    capture.finish().assert(0, &[]);
    assert_eq!(
        workspace.words("capture.rec"),
        [
            r#"Choose "Blue" in "Colour""#,
            r#"Select "Bolt | M8 | Brass" in "Parts""#,
            r#"Push "Ask""#,
            r#"Answer Yes to "Is this a question?""#,
            r#"Push "Quit""#,
        ]
    );
}

#[test]
fn a_window_connects_to_the_session_bus_and_a_headless_replay_does_not() {
    let environment = Environment::new();
    let bus = UnixListener::bind(environment.socket()).unwrap();
    bus.set_nonblocking(true).unwrap();
    let workspace = Workspace::of_samples();
    for route in ["direct", "view"] {
        let mut replay = workspace.command(&format!("-s About --headless --input {route}"));
        environment.start(&mut replay).finish().assert(0, &[]);
    }
    assert_eq!(bus.accept().unwrap_err().kind(), ErrorKind::WouldBlock);

    let _probe = environment.start(&mut Command::new(program("probe")));
    eventually("a window's connection", || bus.accept().ok());
}
