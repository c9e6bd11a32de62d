//! Why a test failed, in parts that each report lays out in its own way.

use std::fmt::{self, Display};
use std::mem;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use crate::codes;
use crate::difference::Difference;
use crate::step::Step;

/// The column in which a field's label stands, when a failure is printed.
const LABEL_WIDTH: usize = 10;
/// A failure keeps so many differences, so that the results of thousands stay small.
const MOST_DIFFERENCES: usize = 100;
const START_UP: &str = "start-up";

/// What a failure says of the thing under test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FailureKind {
    /// Nothing: the test could not be tried, for want of a sound record, say, or of a baseline.
    Setup,
    /// It died without saying why, so that only its output can tell.
    Death,
    /// It was tried, and did not do as it should. A script can expect no other kind.
    #[default]
    #[serde(other)]
    Check,
}

impl FailureKind {
    fn is_check(&self) -> bool {
        *self == Self::Check
    }
}

/// Why a test failed. Texts that do not apply are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    /// One of [`codes`].
    pub code: u8,
    /// What it says of the thing under test.
    #[serde(skip_serializing_if = "FailureKind::is_check")]
    pub kind: FailureKind,
    /// One line.
    pub cause: String,
    /// Where it happened.
    pub step: Option<Step>,
    /// What tells this fault from others with its code, where the cause and the step's path do not.
    pub place: String,
    /// What should have been there.
    pub expected: String,
    /// What was there.
    pub found: String,
    /// What differed, if the application was compared with its record or a baseline.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<Difference>,
    /// What else may explain it.
    pub notes: Vec<String>,
    /// What to try next.
    pub advice: String,
}

/// [`Details`] behind a pointer, so that a result that holds none stays small.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure(Box<Details>);

impl Deref for Failure {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Failure {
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
        self.expected = expected.to_string();
        self.found = found.to_string();
        self
    }

    /// Adds its [`differences`](Details::differences).
    #[must_use]
    pub fn differing(mut self, differences: impl IntoIterator<Item = Difference>) -> Self {
        self.differences = differences.into_iter().take(MOST_DIFFERENCES).collect();
        self
    }

    /// Adds its [`place`](Details::place).
    #[must_use]
    pub fn placed(mut self, place: impl Display) -> Self {
        self.place = place.to_string();
        self
    }

    /// Says that it is in the state that the application starts in, and so in no step.
    #[must_use]
    pub fn at_start_up(self) -> Self {
        self.placed(START_UP)
    }

    /// Whether it is [at start-up](Self::at_start_up).
    pub fn is_at_start_up(&self) -> bool {
        self.place == START_UP
    }

    /// Whether a new baseline would mend it.
    ///
    /// The application's advice says so, and one that predates `--review` never does.
    pub fn is_reviewable(&self) -> bool {
        self.code == codes::DIFFERENT && self.advice.contains("`mkodt --review`")
    }

    /// Sets its [`kind`](Details::kind).
    #[must_use]
    pub fn of_kind(mut self, kind: FailureKind) -> Self {
        self.kind = kind;
        self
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

    /// An error if any session is open at the end.
    ///
    /// Each has its name, and the place where it was opened.
    pub fn unless_closed(sessions: &[(String, impl Display)]) -> Result<(), Self> {
        let Some((_, first_place)) = sessions.first() else {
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
            .placed(first_place))
    }

    /// Passes every text through `mask`, which hides passwords.
    #[must_use]
    pub fn masked(mut self, mask: impl Fn(String) -> String) -> Self {
        let details = &mut *self;
        let texts = [
            &mut details.cause,
            &mut details.place,
            &mut details.expected,
            &mut details.found,
        ];
        let values = details
            .differences
            .iter_mut()
            .flat_map(Difference::texts_mut);
        for text in texts.into_iter().chain(&mut details.notes).chain(values) {
            *text = mask(mem::take(text));
        }
        self
    }

    /// Two failures with one signature are one fault, at whatever step it is met.
    pub fn signature(&self) -> Signature {
        let place = if self.place.is_empty() {
            let path = self.step.as_ref().map_or("", |step| step.path.as_str());
            format!("{} {path}", self.cause)
        } else {
            self.place.clone()
        };
        Signature {
            code: self.code,
            place,
        }
    }

    /// Whether the program died without saying why, so that only its output can tell.
    pub fn is_unexplained_death(&self) -> bool {
        self.kind == FailureKind::Death
    }
}

/// The cause, then a labelled field for each of the other texts.
impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        if let Some(step) = &self.step {
            // A hand-written step is known by the number of its line.
            let is_line = step.id.parse::<usize>().is_ok();
            let kind = if is_line { "line " } else { "" };
            let at = format!(
                "{kind}{}: {}\n{} on {}",
                step.id, step.words, step.event, step.path
            );
            write_field(f, "at:", &at)?;
        }
        write_field(f, "expected:", &self.expected)?;
        write_field(f, "found:", &self.found)?;
        for note in &self.notes {
            write_field(f, "note:", note)?;
        }
        write_field(f, "next:", &self.advice)
    }
}

/// An empty text gives nothing, and a long one has the label on its first line.
fn write_field(f: &mut fmt::Formatter<'_>, label: &str, text: &str) -> fmt::Result {
    for (index, line) in text.lines().enumerate() {
        let label = if index == 0 { label } else { "" };
        write!(f, "\n  {label:LABEL_WIDTH$}{line}")?;
    }
    Ok(())
}

/// What tells one fault from another: see [`Failure::signature`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Signature {
    code: u8,
    place: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn not_found(id: &str, path: &str) -> Failure {
        let mut failure = Failure::new(codes::RECORD, "not found", "");
        failure.step = Some(Step::new(id, path.into(), "Push", "push it".to_owned()));
        failure
    }

    #[test]
    fn one_cause_at_one_path_is_one_fault_at_any_step() {
        let signature = not_found("CR1", "A/B/").signature();
        assert_eq!(signature, not_found("CR9", "A/B/").signature());
        assert_ne!(signature, not_found("CR1", "A/C/").signature());
    }

    #[test]
    fn a_steps_path_is_stored_as_its_text() {
        let step = &not_found("CR1", "A/In%2fOut").step;
        assert_eq!(
            serde_json::to_string(step).unwrap(),
            r#"{"id":"CR1","path":"A/In%2fOut","event":"Push","words":"push it"}"#
        );
    }

    #[test]
    fn a_panic_that_was_caught_explains_itself() {
        assert!(!Failure::panic("no", "a.rs:1").is_unexplained_death());
        let death = Failure::new(codes::PANIC, "it died", "").of_kind(FailureKind::Death);
        assert!(death.is_unexplained_death());
    }
}
