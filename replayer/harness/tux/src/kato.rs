//! The log: nested levels and verbosities, to the console and to a file.

use std::fs::File;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dacapo_report::say;
use dacapo_tux::verbosity;
use serde::{Deserialize, Serialize};

/// So much of a case's log goes into its result.
const MOST_KEPT: usize = 64 << 10;
const DEEPEST: usize = 32;

/// What a module logs.
#[derive(Serialize, Deserialize)]
pub(crate) enum Note {
    Line(u32, String),
    Begin(String),
    End,
}

/// What has been logged since the last [`Kato::take`].
#[derive(Default)]
pub(crate) struct Excerpt {
    pub(crate) text: String,
    /// The first line that tells of a failure, and the first that tells of a skip.
    pub(crate) reasons: [Option<String>; 2],
    depth: usize,
}

#[derive(Default)]
struct State {
    is_shown: bool,
    file: Option<File>,
    error: Option<io::Error>,
    most: u32,
    excerpt: Excerpt,
    has_moved: bool,
}

#[derive(Clone)]
pub(crate) struct Kato(Arc<Mutex<State>>);

impl Kato {
    pub(crate) fn new(is_shown: bool, file: Option<File>, most: u32) -> Self {
        Self(Arc::new(Mutex::new(State {
            is_shown,
            file,
            most,
            ..State::default()
        })))
    }

    /// Writes lines of `tux`'s own.
    pub(crate) fn write(&self, lines: &str) {
        self.lock().write(lines);
    }

    /// A module's lines are always indented, so that none passes for one of `tux`'s own.
    pub(crate) fn note(&self, note: Note) {
        let mut state = self.lock();
        let depth = state.excerpt.depth;
        let (level, text) = match note {
            Note::Line(level, text) => (level.min(15), text),
            Note::Begin(text) => {
                state.excerpt.depth += 1;
                (verbosity::PASS, text)
            }
            Note::End => return state.excerpt.depth = depth.saturating_sub(1),
        };
        if level <= verbosity::SKIP {
            state.excerpt.reasons[usize::from(level > verbosity::ABORT)]
                .get_or_insert_with(|| text.lines().next().unwrap_or_default().to_owned());
        }
        state.has_moved = true;
        for line in text
            .lines()
            .filter(|_| level <= state.most)
            .collect::<Vec<_>>()
        {
            let line = format!("{}{line}", "  ".repeat(depth.min(DEEPEST)));
            state.write(&format!("    {line}"));
            let kept = &mut state.excerpt.text;
            kept.extend([&line, "\n"]);
            if kept.len() > 2 * MOST_KEPT {
                kept.drain(..kept.ceil_char_boundary(kept.len() - MOST_KEPT));
            }
        }
    }

    /// Also closes the levels that are still open.
    pub(crate) fn take(&self) -> Excerpt {
        std::mem::take(&mut self.lock().excerpt)
    }

    /// Whether a module has logged since this was last asked.
    pub(crate) fn has_moved(&self) -> bool {
        std::mem::take(&mut self.lock().has_moved)
    }

    /// The first error in writing the file.
    pub(crate) fn close(&self) -> io::Result<()> {
        self.lock().error.take().map_or(Ok(()), Err)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn write(&mut self, lines: &str) {
        if self.is_shown {
            say(lines);
        }
        if let (Some(file), None) = (&mut self.file, &self.error) {
            self.error = file.write_all(format!("{lines}\n").as_bytes()).err();
        }
    }
}
