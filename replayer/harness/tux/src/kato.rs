//! The log, which Tux calls Kato: nested levels and verbosities, to the console and to a file.

use std::fs::File;
use std::io::{self, Write};
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dacapo_report::say;
use dacapo_tux::verbosity;
use serde::{Deserialize, Serialize};

pub(crate) const HIGHEST_VERBOSITY: u32 = 15;
/// At least so much of the end of a case's log goes into its result.
const KEPT_LENGTH: usize = 64 << 10;
/// Deeper levels are indented no further.
const DEEPEST_INDENT: usize = 32;

/// What a module logs.
#[derive(Serialize, Deserialize)]
pub(crate) enum LogEntry {
    Line {
        verbosity: u32,
        text: String,
    },
    /// A heading, below which the lines are indented.
    BeginLevel(String),
    EndLevel,
}

/// What has been logged since the last [`Kato::take_excerpt`].
#[derive(Default)]
pub(crate) struct Excerpt {
    pub(crate) text: String,
    /// The first line that tells of a failure.
    pub(crate) failure_reason: Option<String>,
    /// The first line that tells of a skip.
    pub(crate) skip_reason: Option<String>,
    open_levels: usize,
}

/// The log. Clones share it, and any thread may write.
#[derive(Clone)]
pub(crate) struct Kato(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    is_shown: bool,
    file: Option<File>,
    first_error: Option<io::Error>,
    /// A module's lines of a higher verbosity are left out.
    max_verbosity: u32,
    excerpt: Excerpt,
    has_activity: bool,
}

impl Kato {
    pub(crate) fn new(is_shown: bool, file: Option<File>, max_verbosity: u32) -> Self {
        let state = State {
            is_shown,
            file,
            max_verbosity,
            ..State::default()
        };
        Self(Arc::new(Mutex::new(state)))
    }

    /// A log that goes nowhere.
    pub(crate) fn silent() -> Self {
        Self(Arc::default())
    }

    /// Writes lines of `tux`'s own.
    pub(crate) fn write(&self, lines: &str) {
        self.lock().write(lines);
    }

    /// Takes what a module logs.
    pub(crate) fn log(&self, entry: LogEntry) {
        let mut state = self.lock();
        match entry {
            LogEntry::Line { verbosity, text } => {
                state.log(verbosity.min(HIGHEST_VERBOSITY), &text);
            }
            LogEntry::BeginLevel(heading) => {
                state.log(verbosity::PASS, &heading);
                state.excerpt.open_levels += 1;
            }
            LogEntry::EndLevel => {
                state.excerpt.open_levels = state.excerpt.open_levels.saturating_sub(1);
            }
        }
    }

    /// Also closes the levels that are still open.
    pub(crate) fn take_excerpt(&self) -> Excerpt {
        mem::take(&mut self.lock().excerpt)
    }

    /// Whether a module has logged since this was last asked.
    pub(crate) fn take_activity(&self) -> bool {
        mem::take(&mut self.lock().has_activity)
    }

    /// The first error in writing the file.
    pub(crate) fn close(&self) -> io::Result<()> {
        self.lock().first_error.take().map_or(Ok(()), Err)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn log(&mut self, verbosity: u32, text: &str) {
        // A line that is left out of the log still gives a reason, and shows that the case lives.
        self.excerpt.note_reason(verbosity, text);
        self.has_activity = true;
        if verbosity > self.max_verbosity {
            return;
        }
        let indent = "  ".repeat(self.excerpt.open_levels.min(DEEPEST_INDENT));
        for line in text.lines() {
            let line = format!("{indent}{line}");
            // A module's lines are always indented, so that none passes for one of `tux`'s own.
            self.write(&format!("    {line}"));
            self.excerpt.keep(&line);
        }
    }

    fn write(&mut self, lines: &str) {
        if self.is_shown {
            say(lines);
        }
        if let Some(file) = &mut self.file
            && self.first_error.is_none()
        {
            self.first_error = file.write_all(format!("{lines}\n").as_bytes()).err();
        }
    }
}

impl Excerpt {
    fn note_reason(&mut self, level: u32, text: &str) {
        let reason = if level <= verbosity::ABORT {
            &mut self.failure_reason
        } else if level <= verbosity::SKIP {
            &mut self.skip_reason
        } else {
            return;
        };
        reason.get_or_insert_with(|| text.lines().next().unwrap_or_default().to_owned());
    }

    fn keep(&mut self, line: &str) {
        self.text.push_str(line);
        self.text.push('\n');
        // It may grow to twice the length, so that the text is not moved for every line.
        if self.text.len() > 2 * KEPT_LENGTH {
            let start = self.text.ceil_char_boundary(self.text.len() - KEPT_LENGTH);
            self.text.drain(..start);
        }
    }
}
