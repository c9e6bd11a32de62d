//! A run, as it goes: a bar on a terminal, and plain lines anywhere.

use std::io::{self, IsTerminal};

use dacapo_report::say;
use dacapo_report::{TestResult, Verdict};
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::Arguments;

pub(crate) struct Console {
    bar: ProgressBar,
    is_quiet: bool,
    failed: usize,
}

impl Console {
    pub(crate) fn new(arguments: &Arguments, count: usize) -> Self {
        let has_bar = count > 1 && !arguments.show_output && io::stdout().is_terminal();
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg} {elapsed_precise}")
            .unwrap_or(ProgressStyle::default_bar());
        let bar = if has_bar {
            ProgressBar::new(count as u64).with_style(style)
        } else {
            ProgressBar::hidden()
        };
        bar.tick();
        Self {
            bar,
            is_quiet: arguments.quiet,
            failed: 0,
        }
    }

    pub(crate) fn show(&mut self, result: &TestResult) {
        self.failed += usize::from(result.verdict == Verdict::Failed);
        if result.verdict != Verdict::NotRun || !result.remarks.is_empty() {
            self.bar.suspend(|| {
                say(&if self.is_quiet {
                    result.line()
                } else {
                    result.paragraph()
                })
            });
        }
        self.bar.set_message(format!("{} KO", self.failed));
        self.bar.inc(1);
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
