//! The capture bar as a program, which the capture of an iced application starts.
//!
//! It reads [`ToBar`] and writes [`FromBar`], one line of JSON each, and ends when its input does.

use std::io::{self, IsTerminal};
use std::process::{self, ExitCode};
use std::sync::mpsc::{self, Receiver};
use std::{env, mem, thread};

use dacapo_capture_bar::Bar;
use dacapo_model::{App, Application, Input, NodeId, Settings};
use dacapo_outside::Bell;
use dacapo_recorder::{BAR_PROGRAM, BarMode, FromBar, News, PickId, ToBar, read_lines, write_line};
use dacapo_store::say_error;
use dacapo_view::{Driver, InputResult, Interactivity, Next, Recipient, Wakeup};

const NOT_UNDERSTOOD: &str =
    "the application was built with another version of dacapo than this bar";

fn main() -> ExitCode {
    if env::args_os().len() > 1 || io::stdin().is_terminal() {
        let version = env!("CARGO_PKG_VERSION");
        say_error!("{BAR_PROGRAM} {version} is started by a capture: run `mkodt -s NAME -C`.");
        return ExitCode::from(2);
    }
    let (_, shown) = dacapo_view::run(Standalone::new());
    match shown {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say_error!("{BAR_PROGRAM}: {error}");
            ExitCode::FAILURE
        }
    }
}

/// A bar whose application is in another process.
struct Standalone {
    /// In the place of that application. It has no window.
    absent: App<()>,
    bar: Bar<PickId>,
    inbox: Receiver<ToBar>,
    bell: Bell,
    /// As the application has last been told.
    mode: BarMode,
    has_opened: bool,
}

impl Standalone {
    fn new() -> Self {
        let bell = Bell::default();
        Self {
            absent: App::new(Settings::none(), |_| ()),
            bar: Bar::default(),
            inbox: listen(bell.clone()),
            bell,
            mode: BarMode::default(),
            has_opened: false,
        }
    }
}

fn listen(bell: Bell) -> Receiver<ToBar> {
    let (received, inbox) = mpsc::channel();
    thread::spawn(move || {
        for message in read_lines(io::stdin().lock()) {
            let warning = |_| ToBar::News(News::Warning(NOT_UNDERSTOOD.to_owned()));
            let _ = received.send(message.unwrap_or_else(warning));
            bell.ring();
        }
        // From here, so that the bar ends even if its display no longer answers.
        process::exit(0);
    });
    inbox
}

fn tell(message: &FromBar) {
    // If the application has gone, the end of the input is about to end the bar.
    let _ = write_line(io::stdout(), message);
}

impl Recipient for Standalone {
    fn app(&self) -> &dyn Application {
        &self.absent
    }

    fn input(&mut self, _: NodeId, _: Input) -> InputResult {
        InputResult::Delivered
    }
}

impl Driver for Standalone {
    fn next(&self) -> Next {
        Next::Idle
    }

    fn wakeup(&self) -> Option<Wakeup> {
        Some(Box::pin(self.bell.clone().rung()))
    }

    fn tick(&mut self) {
        // The application is silent until it hears this, so the first tick is for the new window.
        if !mem::replace(&mut self.has_opened, true) {
            tell(&FromBar::Opened);
        }
        for message in self.inbox.try_iter() {
            match message {
                ToBar::News(news) => self.bar.show(news),
                ToBar::Picked(picked) => self.bar.picked(picked),
            }
        }
        // Before the mode, so that a checkpoint is made while the application still stands still.
        for addition in self.bar.take_additions() {
            tell(&FromBar::Add(addition));
        }
        if self.bar.take_done() {
            tell(&FromBar::Done);
        }
        let mode = match self.bar.interactivity_of_application() {
            Interactivity::Input | Interactivity::Rehearsal => BarMode::Recording,
            Interactivity::None => BarMode::Paused,
            Interactivity::Picking => BarMode::Picking,
        };
        if mem::replace(&mut self.mode, mode) != mode {
            tell(&FromBar::Mode(mode));
        }
    }

    fn bar(&self) -> Option<&dyn Recipient> {
        Some(&self.bar)
    }

    fn bar_mut(&mut self) -> Option<&mut dyn Recipient> {
        Some(&mut self.bar)
    }

    fn bar_focused(&mut self) {
        if self.has_opened {
            tell(&FromBar::Focused);
        }
    }
}
