//! A run's events, as they come: a bar on a terminal, and plain lines anywhere.

use std::io::{self, IsTerminal, Write};

use dacapo_report::{TestResult, Verdict, say, warn};
use indicatif::{ProgressBar, ProgressStyle};

use crate::runner::Event;

/// The name that warnings and errors of the run itself go under.
pub(super) const PROGRAM: &str = "mkodt";
const BAR_TEMPLATE: &str = "{wide_bar} {pos}/{len} {msg} {elapsed_precise}";

/// How much is said of each test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verbosity {
    /// One line, and its warnings.
    Quiet,
    /// That line, and all that explains it.
    Normal,
}

impl Verbosity {
    pub(super) fn show(self, result: &TestResult) {
        match self {
            Self::Quiet => {
                say(&result.line());
                result.print_warnings();
            }
            Self::Normal => say(&result.paragraph()),
        }
    }
}

/// The supervisor has masked these bytes.
pub(super) fn show_build_output(bytes: &[u8]) {
    let _ = io::stderr().write_all(bytes);
}

/// Whether a person can both see a question and answer it.
pub(super) fn has_person() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub(super) struct Console {
    verbosity: Verbosity,
    /// The tests' own output would tear a bar.
    shows_output: bool,
    bar: ProgressBar,
    failed: usize,
}

impl Console {
    pub(super) fn new(verbosity: Verbosity, shows_output: bool) -> Self {
        Self {
            verbosity,
            shows_output,
            bar: ProgressBar::hidden(),
            failed: 0,
        }
    }

    pub(super) fn handle(&mut self, event: &Event) {
        match event {
            Event::RunStarted { tests } => self.start_bar(*tests),
            Event::TestStarted { .. } | Event::NotStarted { .. } => {}
            Event::Output { bytes, .. } => {
                // A reader that has gone, as after `| head`, does not stop the tests.
                let _ = io::stdout().write_all(bytes);
            }
            Event::Warning { id, text } => self.bar.suspend(|| warn(id, text)),
            Event::TestFinished { result } | Event::FaultFound { result } => self.show(result),
            Event::UpkeepFinished {
                result, summary, ..
            } => {
                say(&format!("## {}: {summary}", result.id()));
            }
            Event::UpkeepStarted | Event::RunFinished { .. } => self.end_bar(),
        }
    }

    fn start_bar(&mut self, tests: usize) {
        if tests > 1 && !self.shows_output && io::stdout().is_terminal() {
            let style = ProgressStyle::with_template(BAR_TEMPLATE)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            self.bar = ProgressBar::new(tests as u64).with_style(style);
            self.bar.tick();
        }
    }

    fn end_bar(&mut self) {
        self.bar.finish_and_clear();
        self.bar = ProgressBar::hidden();
    }

    fn show(&mut self, result: &TestResult) {
        if result.verdict == Verdict::Failed {
            self.failed += 1;
        }
        // After Ctrl-C there may be thousands that never ran. The summary counts them.
        if result.verdict != Verdict::NotRun {
            self.bar.suspend(|| self.verbosity.show(result));
        }
        self.bar.set_message(format!("{} KO", self.failed));
        self.bar.inc(1);
    }
}
