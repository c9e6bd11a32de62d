//! From a real click to its frame, in a window that is full of buttons, beside plain iced's.

use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use x11rb::connection::Connection as _;
use x11rb::protocol::xproto::{
    BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT, ConnectionExt as _, ImageFormat, MOTION_NOTIFY_EVENT,
    MapState, Window,
};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

use crate::measure::{Result, middle, program};
use crate::targets::{all_met, at_most};

const BUTTONS: &str = "2000";
const QUEUED: usize = 40;
const ROUNDS: usize = 5;
/// After this long, an application has finished with what came before.
const REST: Duration = Duration::from_millis(30);
const LONGEST_WAIT: Duration = Duration::from_secs(20);
/// A place in the window that is on a button under both toolkits, in the second row or so.
const BUTTON: (i16, i16) = (36, 68);
/// The corner of the window that shows the count, and no button's change of looks.
const COUNT: (u16, u16) = (60, 36);

/// An application's window, with the pointer on one of its buttons.
struct Shown<'a> {
    display: &'a RustConnection,
    process: Child,
    window: Window,
}

impl Drop for Shown<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        sleep(REST);
    }
}

impl<'a> Shown<'a> {
    fn open(display: &'a RustConnection, command: &mut Command) -> Result<Self> {
        let root = display.setup().roots[0].root;
        let mut shown = Self {
            display,
            process: command.env_remove("WAYLAND_DISPLAY").spawn()?,
            window: root,
        };
        wait_until(|| {
            sleep(REST);
            for window in display.query_tree(root)?.reply()?.children {
                if display.get_window_attributes(window)?.reply()?.map_state == MapState::VIEWABLE {
                    shown.window = window;
                }
            }
            Ok(shown.window != root && shown.count()?.iter().any(|byte| *byte != 0))
        })?;
        let place = display.get_geometry(shown.window)?.reply()?;
        // One move may be taken for the pointer's entry.
        for offset in [1, 0] {
            let (x, y) = (place.x + BUTTON.0 + offset, place.y + BUTTON.1);
            display
                .xtest_fake_input(MOTION_NOTIFY_EVENT, 0, 0, root, x, y, 0)?
                .check()?;
            sleep(REST * 3);
        }
        Ok(shown)
    }

    /// The pixels of the label.
    fn count(&self) -> Result<Vec<u8>> {
        let (width, height) = COUNT;
        let format = ImageFormat::Z_PIXMAP;
        let image = self
            .display
            .get_image(format, self.window, 0, 0, width, height, !0)?;
        Ok(image.reply()?.data)
    }

    fn click(&self) -> Result<()> {
        for event in [BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT] {
            self.display.xtest_fake_input(event, 1, 0, 0, 0, 0, 0)?;
        }
        Ok(self.display.flush()?)
    }

    /// The median milliseconds from a click until the count changes, over [`QUEUED`] clicks.
    fn single_clicks(&self) -> Result<f64> {
        let mut times = Vec::new();
        for _ in 0..QUEUED {
            let before = self.count()?;
            self.click()?;
            times.push(wait_until(|| Ok(self.count()? != before))?);
            sleep(REST);
        }
        Ok(middle(times))
    }

    /// The milliseconds until the count looks so, after clicks that came while it was stopped.
    fn queued_clicks(&self, expected: &[u8]) -> Result<f64> {
        let process = Pid::from_child(&self.process);
        kill_process(process, Signal::STOP)?;
        for _ in 0..QUEUED {
            self.click()?;
        }
        sleep(REST);
        kill_process(process, Signal::CONT)?;
        wait_until(|| Ok(self.count()? == expected))
    }
}

/// The milliseconds that it takes.
fn wait_until(mut holds: impl FnMut() -> Result<bool>) -> Result<f64> {
    let started = Instant::now();
    while !holds()? {
        if started.elapsed() > LONGEST_WAIT {
            return Err("the window does not show what it should".into());
        }
    }
    Ok(started.elapsed().as_secs_f64() * 1e3)
}

pub(crate) fn run() -> Result<bool> {
    let (display, _) = x11rb::connect(None)?;
    let mut own = Command::new(program("dacapo-grid")?);
    own.env("PROBE_BUTTONS", BUTTONS);
    let mut iced = Command::new(program("iced-grid")?);
    iced.args([BUTTONS, "use", "-"]);

    let mut figures = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        let shown = Shown::open(&display, &mut own)?;
        figures[0].push(shown.single_clicks()?);
        // So a queued click that is lost fails the benchmark.
        let after_all = shown.count()?;
        drop(shown);
        figures[1].push(Shown::open(&display, &mut own)?.queued_clicks(&after_all)?);
        figures[2].push(Shown::open(&display, &mut iced)?.single_clicks()?);
    }
    let [click, queued, iced] = figures.map(middle);
    println!("| A click | {QUEUED} queued clicks | A click in plain iced |\n|---|---|---|");
    println!("| {click:.2} ms | {queued:.2} ms | {iced:.2} ms |\n");
    Ok(all_met([
        at_most("A click to its frame, over plain iced's", click / iced, 2.0),
        at_most("The queued clicks, over one click", queued / click, 5.0),
    ]))
}
