//! A library that windows need, and that cannot be loaded, is named.

use std::fs;
use std::process::Command;

use dacapo_testing::desktop::{Desktop, Running};
use dacapo_testing::steps::push;
use dacapo_testing::workspace::Workspace;

use super::wayland::Compositor;

/// One of our toolkit, and a plain iced application.
const PROGRAMS: [&str; 2] = ["probe", "chores"];

/// Replays on screen, with an empty file in the library's place.
#[track_caller]
fn assert_named(library: &str, package: &str, start: impl Fn(&mut Command) -> Running) {
    for program in PROGRAMS {
        let script = format!("SetOdtParam TYPE=RECORD\nLD_LIBRARY_PATH=$BROKEN {program}\n");
        let workspace = Workspace::with_record(&script, &[push("Quit")]);
        for version in ["", ".0", ".1", ".6"] {
            fs::write(workspace.root().join(format!("{library}.so{version}")), "").unwrap();
        }
        let mut mkodt = workspace.command("-s T --headed");
        let said = start(mkodt.env("BROKEN", workspace.root())).finish();
        let cause = format!("window: the library {library}.so");
        said.assert(1, &[&cause, &format!("the package is {package}.")]);
    }
}

#[test]
fn under_x11() {
    let desktop = Desktop::with_screen(640, 480);
    let start = |mkodt: &mut Command| Running::start(mkodt.env("DISPLAY", &desktop.display));
    // A library whose headers were there at the build is loaded by its full path, and cannot be
    // hidden. So these are libraries that others ask for, and those that are loaded by name alone.
    assert_named("libXrender", "libxrender1", start);
    assert_named("libxcb", "libxcb1", start);
    assert_named("libxkbcommon-x11", "libxkbcommon-x11-0", start);
}

#[test]
fn under_wayland() {
    let compositor = Compositor::new();
    let start = |mkodt: &mut Command| compositor.start(mkodt);
    assert_named("libwayland-client", "libwayland-client0", start);
    assert_named("libxkbcommon", "libxkbcommon0", start);
}
