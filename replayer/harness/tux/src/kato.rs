//! The log, which Tux calls Kato: nested levels and verbosities, to the console, a file and a server.

use std::fs::{self, File};
use std::io::{self, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dacapo_remote::tux::{LogLine, News};
use dacapo_report::redact;
use dacapo_store::logs;
use dacapo_tux::verbosity;
use serde::{Deserialize, Serialize};

use crate::server_link::{ServerLink, shorten};

pub(crate) const HIGHEST_VERBOSITY: u32 = 15;
/// At least so much of the end of a case's log goes into its result.
const KEPT_LENGTH: usize = 64 << 10;
/// And so much where a JUnit file is the log.
const KEPT_LENGTH_FOR_JUNIT: usize = 4 << 20;
/// Deeper levels are indented no further.
const DEEPEST_INDENT: usize = 32;

/// The log's file cannot be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {error}", path.display())]
pub(crate) struct LogError {
    path: PathBuf,
    error: io::Error,
}

/// The file of `-f`.
pub(crate) struct LogFile {
    path: PathBuf,
    /// An error is kept for the end, so that the cases go on.
    file: io::Result<File>,
}

impl LogFile {
    pub(crate) fn open(path: &Path, append: bool) -> Result<Self, LogError> {
        let open = || {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            if append {
                logs::append(path)
            } else {
                logs::create(path)
            }
        };
        let log = Self {
            path: path.to_owned(),
            file: open(),
        };
        log.checked()
    }

    fn checked(self) -> Result<Self, LogError> {
        let path = self.path;
        match self.file {
            Err(error) => Err(LogError { path, error }),
            file => Ok(Self { path, file }),
        }
    }

    fn write(&mut self, text: &str) {
        if let Ok(file) = &mut self.file
            && let Err(error) = file.write_all(text.as_bytes())
        {
            self.file = Err(error);
        }
    }
}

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
    /// The first line that tells of an exception, as that of a Rust panic does.
    pub(crate) exception: Option<String>,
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
    /// Our own copy of the standard output, which a module in this process cannot redirect.
    console: Option<File>,
    file: Option<LogFile>,
    /// A module's lines of a higher verbosity are left out.
    max_verbosity: u32,
    excerpt: Excerpt,
    has_activity: bool,
    is_for_junit: bool,
    /// It gets every line, as it has a filter of its own.
    server: ServerLink,
}

impl Kato {
    pub(crate) fn new(
        console: File,
        is_shown: bool,
        file: Option<LogFile>,
        max_verbosity: u32,
    ) -> Self {
        let state = State {
            is_shown,
            console: Some(console),
            file,
            max_verbosity,
            ..State::default()
        };
        Self(Arc::new(Mutex::new(state)))
    }

    /// Keeps more of each case's lines for its result.
    pub(crate) fn keep_for_junit(&self) {
        self.lock().is_for_junit = true;
    }

    /// Sends the modules' lines there too.
    pub(crate) fn send_to(&self, server: ServerLink) {
        self.lock().server = server;
    }

    /// A log that goes nowhere.
    pub(crate) fn silent() -> Self {
        Self(Arc::default())
    }

    /// Writes lines of `tux`'s own.
    pub(crate) fn write(&self, lines: &str) {
        self.lock().write(lines);
    }

    /// Writes lines that the console shows even when the log goes to a file.
    pub(crate) fn write_summary(&self, lines: &str) {
        let mut state = self.lock();
        state.is_shown = true;
        state.write(lines);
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
    pub(crate) fn close(&self) -> Result<(), LogError> {
        if let Some(file) = self.lock().file.take() {
            file.checked()?;
        }
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn log(&mut self, verbosity: u32, text: &str) {
        // Before it is split into lines, or cut.
        let text = &redact::text(text);
        // A line that is left out of the log still gives a reason, and shows that the case lives.
        self.excerpt.note_reason(verbosity, text);
        self.has_activity = true;
        self.send(verbosity, text);
        if verbosity > self.max_verbosity {
            return;
        }
        let kept_length = if self.is_for_junit {
            KEPT_LENGTH_FOR_JUNIT
        } else {
            KEPT_LENGTH
        };
        let indent = "  ".repeat(self.excerpt.open_levels.min(DEEPEST_INDENT));
        for line in text.lines() {
            let line = format!("{indent}{line}");
            // A module's lines are always indented, so that none passes for one of `tux`'s own.
            self.write(&format!("    {line}"));
            self.excerpt.keep(&line, kept_length);
        }
    }

    fn send(&self, verbosity: u32, text: &str) {
        if !self.server.is_connected() {
            return;
        }
        for line in text.lines() {
            let mut text = line.to_owned();
            shorten(&mut text);
            self.server.send(&News::Log(LogLine {
                verbosity,
                depth: self.excerpt.open_levels,
                text,
            }));
        }
    }

    fn write(&mut self, lines: &str) {
        let text = format!("{}\n", redact::text(lines));
        if self.is_shown
            && let Some(console) = &mut self.console
        {
            // A reader that has gone, as after `| head`, does not stop the cases.
            let _ = console.write_all(text.as_bytes());
        }
        if let Some(file) = &mut self.file {
            file.write(&text);
        }
    }
}

impl Excerpt {
    fn note_reason(&mut self, level: u32, text: &str) {
        let first_line = || text.lines().next().unwrap_or_default().to_owned();
        if level == verbosity::EXCEPTION {
            self.exception.get_or_insert_with(first_line);
        }
        let reason = if level <= verbosity::ABORT {
            &mut self.failure_reason
        } else if level <= verbosity::SKIP {
            &mut self.skip_reason
        } else {
            return;
        };
        reason.get_or_insert_with(first_line);
    }

    fn keep(&mut self, line: &str, kept_length: usize) {
        self.text.push_str(line);
        self.text.push('\n');
        // It may grow to twice the length, so that the text is not moved for every line.
        if self.text.len() > 2 * kept_length {
            let start = self.text.ceil_char_boundary(self.text.len() - kept_length);
            self.text.replace_range(..start, "…");
        }
    }
}
