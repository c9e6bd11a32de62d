//! How a capture or a replay ended.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::{Coverage, Lost};

/// The codes that a test fails with. An application's integrity checks may give others.
pub mod codes {
    /// The record does not fit the application, or is damaged.
    pub const RECORD: u8 = 1;
    /// There is no record.
    pub const NO_RECORD: u8 = 6;
    /// A target is not in the recorded state, or cannot take the input.
    pub const STATE: u8 = 10;
    /// A checkpoint or a baseline differs.
    pub const DIFFERENT: u8 = 20;
    /// The test ran past `max_time`.
    pub const TIMEOUT: u8 = 99;
    /// A session is still open at the end.
    pub const SESSION: u8 = 100;
    /// The application panicked, or died.
    pub const PANIC: u8 = 101;
}

/// An interaction, as a message names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Step {
    pub id: String,
    pub path: String,
    pub event: String,
    /// What the person did, in plain words.
    pub words: String,
}

impl Step {
    /// The step for an interaction with these parts.
    pub fn new(id: impl Display, path: &str, event: &str, words: String) -> Self {
        Self {
            id: id.to_string(),
            path: path.to_owned(),
            event: event.to_owned(),
            words,
        }
    }
}

/// Why a test failed. Texts that do not apply are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// One of [`codes`].
    pub code: u8,
    /// One line.
    pub cause: String,
    /// Where it happened.
    pub step: Option<Step>,
    /// What tells this fault from another with its code, where the cause and the step's path do not.
    pub place: String,
    /// What should have been there.
    pub expected: String,
    /// What was there.
    pub found: String,
    /// What else may explain it.
    pub notes: Vec<String>,
    /// What to try next.
    pub advice: String,
}

/// [`Details`] behind a pointer, so that a result that holds none stays small.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure(Box<Details>);

impl std::ops::Deref for Failure {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Failure {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

impl Failure {
    /// A failure with its cause, and what to try next.
    pub fn new(code: u8, cause: impl Display, advice: impl Display) -> Self {
        Self(Box::new(Details {
            code,
            cause: cause.to_string(),
            advice: advice.to_string(),
            ..Details::default()
        }))
    }

    /// Adds what was expected and what was found.
    #[must_use]
    pub fn comparing(mut self, expected: impl Display, found: impl Display) -> Self {
        (self.expected, self.found) = (expected.to_string(), found.to_string());
        self
    }

    /// Adds its [`place`](Details::place).
    #[must_use]
    pub fn placed(mut self, place: impl Display) -> Self {
        self.place = place.to_string();
        self
    }

    /// Two failures with one signature are one fault, at whatever step it is met.
    pub fn signature(&self) -> (u8, String) {
        let path = self.step.as_ref().map_or("", |step| &step.path);
        (
            self.code,
            if self.place.is_empty() {
                format!("{} {path}", self.cause)
            } else {
                self.place.clone()
            },
        )
    }

    /// Adds a note.
    #[must_use]
    pub fn noting(mut self, note: impl Display) -> Self {
        self.notes.push(note.to_string());
        self
    }

    /// The application panicked, with this message, at this place in its source.
    pub fn panic(message: &str, place: &str) -> Self {
        Self::new(
            codes::PANIC,
            "the application panicked",
            "Replay with RUST_BACKTRACE=1, and read the test's traces.",
        )
        .comparing("the handlers to return", format!("{message}, at {place}"))
        .placed(place)
    }

    /// An error if any session is open at the end. Each has its name, and the place where it was opened.
    pub fn unless_closed(sessions: &[(String, impl Display)]) -> Result<(), Self> {
        let Some((_, first)) = sessions.first() else {
            return Ok(());
        };
        let open: Vec<String> = sessions
            .iter()
            .map(|(name, place)| format!("{name:?}, opened at {place}"))
            .collect();
        let failure = Self::new(
            codes::SESSION,
            "a session is still open at the end",
            "Drop its guard before the application ends.",
        );
        Err(failure
            .comparing("no open session", open.join("\n"))
            .placed(first))
    }

    /// Passes every text through `mask`, which hides passwords.
    #[must_use]
    pub fn masked(mut self, mask: impl Fn(String) -> String) -> Self {
        let Details {
            cause,
            place,
            expected,
            found,
            notes,
            ..
        } = &mut *self;
        for text in [cause, place, expected, found].into_iter().chain(notes) {
            *text = mask(std::mem::take(text));
        }
        self
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        let step = self.step.as_ref().map(|step| {
            format!(
                "{}: {}\n{} on {}",
                step.id, step.words, step.event, step.path
            )
        });
        let fields = [
            ("at", &step.unwrap_or_default()),
            ("expected", &self.expected),
            ("found", &self.found),
        ];
        let notes = self.notes.iter().map(|note| ("note", note));
        for (name, text) in fields
            .into_iter()
            .chain(notes)
            .chain([("next", &self.advice)])
        {
            for (index, line) in text.lines().enumerate() {
                write!(
                    f,
                    "\n  {:10}{line}",
                    if index == 0 {
                        format!("{name}:")
                    } else {
                        String::new()
                    }
                )?;
            }
        }
        Ok(())
    }
}

/// The end of a capture or a replay.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Outcome {
    /// How many interactions were captured, or replayed.
    pub interactions: u64,
    /// `None` if all went well.
    pub failure: Option<Failure>,
    /// What the person should know, though it fails nothing.
    pub warnings: Vec<String>,
    /// What was done beside the plain replay: baselines written, input given through the view.
    pub remarks: Vec<String>,
    /// How many interactions had been started.
    pub started: u64,
    /// The node that the failed step lacked, if candidates were asked for.
    pub lost: Option<Lost>,
    /// The controls, if they were asked for.
    pub coverage: Coverage,
}

impl Outcome {
    /// 0, or the failure's code.
    pub fn code(&self) -> u8 {
        self.failure.as_ref().map_or(0, |failure| failure.code)
    }
}

impl From<Failure> for Outcome {
    fn from(failure: Failure) -> Self {
        Self {
            failure: Some(failure),
            ..Self::default()
        }
    }
}
