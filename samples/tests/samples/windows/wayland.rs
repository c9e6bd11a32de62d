//! Captures and replays under weston. It runs in a window of an X server, which gives it a keyboard
//! and a mouse that xdotool can work.
//!
//! A compositor tells nobody of its windows, so these read the protocol as the application logs it.

use std::collections::HashMap;
use std::fs;
use std::process::Command;

use dacapo_testing::desktop::{Desktop, Running, await_step, eventually, wait_for};
use dacapo_testing::workspace::{GALLERY, Workspace};

use super::{NESTED_MODALS, assert_replays_through_the_view};

/// Not `--use-pixman`: that renderer of weston 10 crashes on the windows of winit.
const WESTON_ARGUMENTS: &str =
    "--backend=x11-backend.so --no-config --width=1200 --height=900 --socket=s";

pub(super) struct Compositor {
    _weston: Running,
    desktop: Desktop,
    /// A socket's path must be short and plain, which a workspace's is not.
    folder: tempfile::TempDir,
}

impl Compositor {
    pub(super) fn new() -> Self {
        let desktop = Desktop::with_screen(1200, 900);
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("weston.log");
        let mut weston = Command::new("weston");
        weston
            .args(WESTON_ARGUMENTS.split(' '))
            .arg(format!("--log={}", log.display()))
            .env("DISPLAY", &desktop.display)
            .env("XDG_RUNTIME_DIR", folder.path());
        let weston = Running::start(&mut weston);
        let window = eventually("weston's window", || {
            let log = fs::read_to_string(&log).ok()?;
            let (_, rest) = log.split_once("window id ")?;
            Some(rest.split_once('\n')?.0.to_owned())
        });
        wait_for("weston's socket", || folder.path().join("s").exists());
        desktop.xdotool(&["windowfocus", "--sync", &window, "mousemove", "600", "5"]);
        Self {
            _weston: weston,
            desktop,
            folder,
        }
    }

    pub(super) fn start(&self, mkodt: &mut Command) -> Running {
        mkodt.env("WAYLAND_DISPLAY", self.folder.path().join("s"));
        Running::start(mkodt.env("PROTOCOL_LOG", self.folder.path().join("protocol")))
    }

    fn act(&self, commands: &str) {
        let words: Vec<&str> = commands.split(' ').collect();
        self.desktop.xdotool(&words);
    }

    /// Weston moves its pointer by the X pointer's steps, and may have started it elsewhere. The
    /// corners stop it, and so bring the two together.
    fn click(&self, x: u32, y: u32) {
        self.act("mousemove 1199 899 mousemove 0 0 mousemove 1199 899");
        self.act(&format!("mousemove {x} {y} click 1"));
    }

    fn protocol(&self) -> String {
        fs::read_to_string(self.folder.path().join("protocol")).unwrap_or_default()
    }

    /// Waits until the last windows to get the keyboard had these titles. Weston gives it to the one
    /// in front.
    #[track_caller]
    fn await_focus(&self, titles: &[&str]) {
        wait_for(&format!("the focus to go to {titles:?}"), || {
            focused_titles(&self.protocol()).ends_with(titles)
        });
    }

    /// Until the window has been drawn in its new size, a click beside the old one misses it.
    #[track_caller]
    fn maximise(&self) {
        self.act("key super+shift+m");
        self.await_drawing("1200");
    }

    /// Waits until a window has been drawn with a `WIDTH`, or a `WIDTH, HEIGHT`.
    #[track_caller]
    fn await_drawing(&self, size: &str) {
        let arguments = format!(", {size}, ");
        wait_for(&format!("a buffer of {size}"), || {
            let protocol = self.protocol();
            let mut lines = protocol.lines();
            lines.any(|line| line.contains(".create_buffer(") && line.contains(&arguments))
        });
    }
}

/// The title of each window that has got the keyboard, in order.
fn focused_titles(protocol: &str) -> Vec<&str> {
    let mut titles = HashMap::new();
    let mut focused = Vec::new();
    let mut untitled = None;
    for line in protocol.lines() {
        // From a line such as `wl_keyboard@9.enter(5, wl_surface@21, array[0])`.
        let surface = line.split("wl_surface").nth(1);
        let surface = surface.and_then(|rest| rest.split([',', ')']).next());
        if line.contains(".get_xdg_surface(") {
            untitled = surface;
        } else if line.contains(".set_title(")
            && let Some(surface) = untitled.take()
        {
            titles.insert(surface, line.split('"').nth(1).unwrap_or_default());
        } else if line.contains("wl_keyboard") && line.contains(".enter(") {
            focused.extend(surface.and_then(|surface| Some((surface, *titles.get(surface)?))));
        }
    }
    // The clipboard has a keyboard of its own, which is told the same.
    focused.dedup();
    focused.into_iter().map(|(_, title)| title).collect()
}

/// With a script whose last command logs the protocol.
fn logging(script: &str) -> Workspace {
    let script = script.trim_end();
    Workspace::new(&format!(
        "export WAYLAND_DEBUG=client\n{script} 2>\"${{PROTOCOL_LOG:-/dev/null}}\"\n"
    ))
}

#[test]
fn a_capture_under_wayland_replays_there_and_through_the_view() {
    let compositor = Compositor::new();
    let workspace = logging(GALLERY);
    let capture = compositor.start(&mut workspace.command("-s T -C"));
    compositor.await_focus(&["Gallery"]);
    compositor.maximise();
    await_step(&workspace, "Resize");
    compositor.click(1100, 175);
    compositor.act("type Ann");
    compositor.act("key ctrl+q");
    capture.finish().assert(0, &[]);
    assert!(
        compositor
            .protocol()
            .contains("set_app_id(\"org.dacapo.Gallery\")")
    );

    let words = workspace.words("capture.rec");
    assert!(
        words[0].starts_with("Resize \"Gallery\" to 1200 by"),
        "{words:?}"
    );
    assert!(words[3].contains("Ann"), "{words:?}");
    let replay = compositor.start(&mut workspace.command("-s T --headed"));
    replay.finish().assert(0, &[]);
    assert_replays_through_the_view(&workspace);
}

#[test]
fn a_resize_from_code_is_drawn_under_wayland_and_is_no_interaction() {
    let compositor = Compositor::new();
    let workspace = logging(GALLERY);
    let capture = compositor.start(&mut workspace.command("-s T -C"));
    compositor.await_focus(&["Gallery"]);
    compositor.act("key ctrl+e");
    compositor.await_drawing("900, 640");
    compositor.await_focus(&["Gallery", "Gallery"]);
    compositor.act("key ctrl+q");
    capture.finish().assert(0, &["captured 2 interactions"]);
}

#[test]
fn nested_modal_dialogs_come_back_above_a_window_that_is_clicked() {
    let compositor = Compositor::new();
    let workspace = logging(NESTED_MODALS);
    let capture = compositor.start(&mut workspace.command("-s T -C"));
    compositor.await_focus(&["Main"]);
    compositor.maximise();
    await_step(&workspace, "Resize");
    compositor.act("key space");
    compositor.await_focus(&["Options"]);
    compositor.act("key space");
    compositor.await_focus(&["Question"]);

    compositor.click(1198, 898);
    compositor.await_focus(&["Main", "Options", "Question"]);
    compositor.act("key Return");
    compositor.await_focus(&["Options"]);
    compositor.act("key Escape");
    compositor.await_focus(&["Main"]);
    compositor.act("key Tab space");
    capture.finish().assert(0, &["captured 6 interactions"]);
    assert_replays_through_the_view(&workspace);
}

#[test]
fn a_modal_dialog_comes_back_above_a_window_whose_close_button_is_clicked() {
    let compositor = Compositor::new();
    let workspace = logging(NESTED_MODALS);
    let capture = compositor.start(&mut workspace.command("-s T -C"));
    compositor.await_focus(&["Main"]);
    compositor.maximise();
    await_step(&workspace, "Resize");
    compositor.act("key space");
    compositor.await_focus(&["Options"]);

    compositor.click(1181, 49);
    compositor.await_focus(&["Options", "Options"]);
    compositor.act("key Escape");
    await_step(&workspace, "Press CANCEL");
    compositor.click(1198, 898);
    compositor.await_focus(&["Main"]);
    compositor.act("key Tab space");
    capture.finish().assert(0, &["captured 4 interactions"]);
}

#[test]
fn no_key_is_lost_while_a_window_is_replaced() {
    let compositor = Compositor::new();
    let workspace = logging(GALLERY);
    let capture = compositor.start(&mut workspace.command("-s T -C"));
    compositor.await_focus(&["Gallery"]);
    compositor.act("key Tab ctrl+e");
    // The new window has been asked for, and has yet to be drawn.
    wait_for("a second window", || {
        compositor
            .protocol()
            .matches(".set_title(\"Gallery\")")
            .count()
            > 1
    });
    compositor.act("type abcdefghijklmnopqrstuvwxyz");
    compositor.await_focus(&["Gallery", "Gallery"]);
    compositor.act("key ctrl+q");
    capture.finish().assert(0, &[]);
    let words = workspace.words("capture.rec");
    let has_all = |step: &String| step.contains("abcdefghijklmnopqrstuvwxyz");
    assert!(words.iter().any(has_all), "{words:?}");
}
