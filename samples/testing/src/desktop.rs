//! A private X server, worked by xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use dacapo_format::Reader;
use rustix::process::{Pid, Signal, kill_process};

use crate::workspace::{Said, Workspace};

/// A process that is ended, and waited for, however the test ends.
pub struct Running(Option<Child>);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        Self(Some(
            command
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        ))
    }

    pub fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    pub fn interrupt(&self) {
        kill_process(Pid::from_child(self.0.as_ref().unwrap()), Signal::INT).unwrap();
    }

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
            if child.try_wait().is_ok_and(|status| status.is_none()) {
                let _ = kill_process(Pid::from_child(child), Signal::TERM);
            }
            let _ = child.wait();
        }
    }
}

#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(
            started.elapsed() < Duration::from_secs(90),
            "gave up waiting for {what}"
        );
        sleep(Duration::from_millis(25));
    }
}

#[track_caller]
pub fn wait_for(what: &str, mut is_so: impl FnMut() -> bool) {
    eventually(what, || is_so().then_some(()));
}

pub struct Desktop {
    _server: Running,
    pub display: String,
}

impl Desktop {
    pub fn new() -> Self {
        let mut server = Running::start(
            Command::new("Xvfb")
                .args("-displayfd 1 -screen 0 2600x1800x24 -nolisten tcp -noreset -r".split(' ')),
        );
        let number = BufReader::new(server.child().stdout.as_mut().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        Self {
            _server: server,
            display: format!(":{number}"),
        }
    }

    pub fn mkodt(&self, workspace: &Workspace, arguments: &str) -> Running {
        Running::start(workspace.command(arguments).env("DISPLAY", &self.display))
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool")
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
            self.xdotool(&["search", "--onlyvisible", "--name", title])
                .lines()
                .next()
                .map(str::to_owned)
        });
        self.xdotool(&["windowraise", &id, "windowfocus", "--sync", &id]);
        Window { desktop: self, id }
    }
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    pub id: String,
}

impl Window<'_> {
    /// Runs xdotool's commands, in which `at X Y` points within this window.
    pub fn act(&self, commands: &str) -> &Self {
        let words = commands.split(' ').flat_map(|word| {
            if word == "at" {
                vec!["mousemove", "--window", &self.id]
            } else {
                vec![word]
            }
        });
        self.desktop.xdotool(&words.collect::<Vec<_>>());
        self
    }

    pub fn click(&self, x: u32, y: u32) -> &Self {
        self.act(&format!("at {x} {y} click 1"))
    }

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
        Reader::open(&journal)
            .ok()?
            .flatten()
            .find(|step| step.words(dacapo_format::sentence).starts_with(words))
    });
}
