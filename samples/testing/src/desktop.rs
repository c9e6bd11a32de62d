//! A private X server, worked by xdotool, and the waiting that real processes need.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use dacapo_format::Reader;
use dacapo_model::sentence;
use rustix::process::{Pid, Signal, kill_process};

use crate::workspace::{Said, Workspace};

/// Long enough for all the samples on screen, on a busy machine. A test that passes never waits it
/// out.
const TIMEOUT: Duration = Duration::from_secs(300);
const POLL: Duration = Duration::from_millis(25);
/// It picks a free display and prints its number, and neither resets nor repeats keys.
const XVFB_ARGUMENTS: &str = "-displayfd 1 -nolisten tcp -noreset -r";

/// A process that is ended, and waited for, however the test ends.
pub struct Running(Option<Child>);

impl Running {
    /// Starts it, with its output piped.
    pub fn start(command: &mut Command) -> Self {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(Some(command.spawn().unwrap()))
    }

    /// The process.
    pub fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    /// As Ctrl-C does.
    pub fn interrupt(&self) {
        let child = self.0.as_ref().unwrap();
        kill_process(Pid::from_child(child), Signal::INT).unwrap();
    }

    /// Waits for it to end by itself.
    pub fn finish(mut self) -> Said {
        eventually("the end of the process", || {
            self.child().try_wait().unwrap()
        });
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            // Once it has been waited for, its number may be another process's.
            if child.try_wait().is_ok_and(|status| status.is_none()) {
                let _ = kill_process(Pid::from_child(child), Signal::TERM);
            }
            let _ = child.wait();
        }
    }
}

/// Looks again and again until there is something to find. `what` names it if there never is.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < TIMEOUT, "gave up waiting for {what}");
        sleep(POLL);
    }
}

/// As [`eventually`], for a condition.
#[track_caller]
pub fn wait_for(what: &str, mut is_so: impl FnMut() -> bool) {
    eventually(what, || is_so().then_some(()));
}

/// An X server with no window manager, which ends with this value.
pub struct Desktop {
    _server: Running,
    /// The value for `DISPLAY`.
    pub display: String,
}

impl Desktop {
    /// Starts it, and waits until it takes clients.
    #[expect(clippy::new_without_default, reason = "it starts a process")]
    pub fn new() -> Self {
        Self::with_screen(2600, 1800)
    }

    /// The same, with a screen of so many pixels.
    pub fn with_screen(width: u32, height: u32) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(XVFB_ARGUMENTS.split(' '));
        xvfb.args(["-screen", "0", &format!("{width}x{height}x24")]);
        let mut server = Running::start(&mut xvfb);
        let output = BufReader::new(server.child().stdout.as_mut().unwrap());
        let number = output.lines().next().unwrap().unwrap();
        Self {
            _server: server,
            display: format!(":{number}"),
        }
    }

    /// Starts openbox, with none of the developer's settings, and waits until it manages windows.
    pub fn window_manager(&self) -> Running {
        self.window_manager_with(Path::new("/etc/xdg/openbox/rc.xml"))
    }

    /// The same, with a configuration of the test's own.
    pub fn window_manager_with(&self, configuration: &Path) -> Running {
        let mut openbox = Command::new("openbox");
        openbox
            .args(["--sm-disable", "--config-file"])
            .arg(configuration);
        // It runs this once it is ready, which is later than it first answers.
        openbox.args(["--startup", "echo ready"]);
        let mut openbox = Running::start(openbox.env("DISPLAY", &self.display));
        let output = BufReader::new(openbox.child().stdout.as_mut().unwrap());
        let mut lines = output.lines().map(Result::unwrap);
        assert!(lines.any(|line| line == "ready"), "openbox did not start");
        openbox
    }

    /// Starts `mkodt` on this display.
    pub fn mkodt(&self, workspace: &Workspace, arguments: &str) -> Running {
        Running::start(workspace.command(arguments).env("DISPLAY", &self.display))
    }

    /// Runs xdotool on this display, and gives what it prints.
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        self.output_of("xdotool", arguments)
    }

    /// Runs a program on this display, and gives what it prints.
    pub fn output_of(&self, program: &str, arguments: &[&str]) -> String {
        let output = Command::new(program)
            .args(arguments)
            .env("DISPLAY", &self.display)
            .env("LC_ALL", "C.UTF-8")
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Waits for a window whose title matches, then gives it the keyboard.
    #[track_caller]
    pub fn window(&self, title: &str) -> Window<'_> {
        let id = eventually(title, || {
            let ids = self.xdotool(&["search", "--onlyvisible", "--name", title]);
            ids.lines().next().map(str::to_owned)
        });
        self.xdotool(&["windowraise", &id, "windowfocus", "--sync", &id]);
        Window { desktop: self, id }
    }
}

/// A window on a [`Desktop`].
pub struct Window<'a> {
    desktop: &'a Desktop,
    /// As xdotool names it.
    pub id: String,
}

impl Window<'_> {
    /// Runs xdotool's commands, in which `at X Y` points within this window.
    pub fn act(&self, commands: &str) -> &Self {
        let mut arguments = Vec::new();
        for word in commands.split(' ') {
            if word == "at" {
                arguments.extend(["mousemove", "--window", &self.id]);
            } else {
                arguments.push(word);
            }
        }
        self.desktop.xdotool(&arguments);
        self
    }

    /// Clicks the left button at a point within it.
    pub fn click(&self, x: u32, y: u32) -> &Self {
        self.act(&format!("at {x} {y} click 1"))
    }

    /// Its left and upper edges on the screen, its width and its height, without its frame.
    pub fn bounds(&self) -> [i32; 4] {
        let facts = self.desktop.output_of("xwininfo", &["-id", &self.id]);
        ["upper-left X:", "upper-left Y:", "Width:", "Height:"].map(|name| {
            let (_, rest) = facts.split_once(name).unwrap();
            rest.split_whitespace().next().unwrap().parse().unwrap()
        })
    }

    /// One of its X11 properties, as xprop prints it.
    pub fn property(&self, name: &str) -> String {
        self.desktop.output_of("xprop", &["-id", &self.id, name])
    }

    /// Types the text.
    pub fn write(&self, text: &str) -> &Self {
        self.desktop.xdotool(&["type", text]);
        self
    }
}

/// Waits until the journal of `T`'s capture has an entry that starts with these words.
#[track_caller]
pub fn await_step(workspace: &Workspace, words: &str) {
    let journal = workspace.path("InputData/T.rec/capture.crash.rec");
    eventually(words, || {
        let mut steps = Reader::open(&journal).ok()?.flatten();
        steps.find(|step| step.words(sentence).starts_with(words))
    });
}
