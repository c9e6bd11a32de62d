//! What a person does to a widget, and why a widget may refuse it.

use std::sync::Arc;

/// The event with which background work completes.
const JOB_DONE: &str = "JobDone";
/// A record's data start with the class and the status, and people count them from 1.
const FIRST_DATUM_NUMBER: usize = 3;
/// Of the lines that are there instead of a missing one, a refusal names so many.
const MOST_LISTED: usize = 20;

/// One datum of an [`Input`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Recorded as `CHAR`.
    Text(Arc<str>),
    /// Recorded as `INT`, or as `LONG` if it needs to be.
    Int(i64),
    /// Recorded as `DOUBLE`.
    Real(f64),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Real(number)
    }
}

/// Text that a record must not hold as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// Recorded as it is.
    Plain,
    /// Recorded as the name of a variable.
    Secret,
    /// A file or folder to read, recorded relative to an authorised folder.
    PathToRead,
    /// A file or folder to write, recorded relative to an authorised folder.
    PathToWrite,
}

/// Where an input comes from, which decides what can stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The pointer or the keys. A modal window stops it.
    Person,
    /// A change of a window's size, which nothing stops: not even a pause in a capture.
    WindowSystem,
    /// The application itself, as when a job completes. It gets past a modal window.
    Application,
}

/// An event and its data: the part of an interaction that a widget sees.
///
/// It should say what the person meant, in names and text, so that it still holds in another
/// layout.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    event: Arc<str>,
    data: Vec<Value>,
}

impl Input {
    /// An event with no data.
    pub fn new(event: impl Into<Arc<str>>) -> Self {
        Self {
            event: event.into(),
            data: Vec::new(),
        }
    }

    /// Adds a datum.
    #[must_use]
    pub fn with(mut self, value: impl Into<Value>) -> Self {
        self.data.push(value.into());
        self
    }

    /// The event's name.
    #[inline]
    pub fn event(&self) -> &str {
        &self.event
    }

    /// All the data. The first is datum 3 of a record.
    pub fn data(&self) -> &[Value] {
        &self.data
    }

    /// Refuses any event but this one.
    #[inline]
    pub fn expect(&self, event: &str) -> Result<(), Refusal> {
        if self.event() == event {
            Ok(())
        } else {
            Err(self.unknown(&[event]))
        }
    }

    /// The refusal of a widget that takes only these events.
    pub fn unknown(&self, known: &[&str]) -> Refusal {
        let takes = if known.is_empty() {
            "no input".to_owned()
        } else {
            known.join(", ")
        };
        Refusal::new(
            format!("a node that takes {}", self.event),
            format!("one that takes {takes}"),
        )
    }

    /// The datum at `index`, as text.
    pub fn text(&self, index: usize) -> Result<&str, Refusal> {
        match self.data.get(index) {
            Some(Value::Text(text)) => Ok(text),
            _ => Err(self.wrong(index, "text")),
        }
    }

    /// The datum at `index`, as a whole number, whichever numeric type it came in.
    pub fn int(&self, index: usize) -> Result<i64, Refusal> {
        match self.data.get(index) {
            Some(Value::Int(number)) => Ok(*number),
            Some(Value::Real(number)) if number.fract() == 0.0 => Ok(*number as i64),
            _ => Err(self.wrong(index, "a whole number")),
        }
    }

    /// The datum at `index`, as a finite number, whichever numeric type it came in.
    pub fn real(&self, index: usize) -> Result<f64, Refusal> {
        match self.data.get(index) {
            Some(Value::Int(number)) => Ok(*number as f64),
            Some(Value::Real(number)) if number.is_finite() => Ok(*number),
            _ => Err(self.wrong(index, "a finite number")),
        }
    }
}

/// What dacapo's own crates need besides. It is no part of the API that applications are promised.
#[doc(hidden)]
impl Input {
    /// The completion of a background job.
    pub fn job_done() -> Self {
        Self::new(JOB_DONE)
    }

    /// Whether an event is that of [`job_done`](Self::job_done).
    pub fn is_job_done(event: &str) -> bool {
        event == JOB_DONE
    }

    /// Puts a value in the place of the first datum, if there is one.
    pub fn replace_first(&mut self, value: impl Into<Value>) {
        if let Some(first) = self.data.first_mut() {
            *first = value.into();
        }
    }

    /// The one of `options` whose position is the datum at `index`.
    pub fn choice<T: Copy>(&self, index: usize, options: &[T]) -> Result<T, Refusal> {
        let position = usize::try_from(self.int(index)?).ok();
        match position.and_then(|position| options.get(position)) {
            Some(option) => Ok(*option),
            None => {
                let last = options.len() - 1;
                Err(self.wrong(index, &format!("a number from 0 to {last}")))
            }
        }
    }

    /// The datum at `index`, which is 1 for yes and 0 for no.
    pub fn flag(&self, index: usize) -> Result<bool, Refusal> {
        self.choice(index, &[false, true])
    }

    /// The datum at `index`, as a number from 0 up.
    pub fn count(&self, index: usize) -> Result<usize, Refusal> {
        usize::try_from(self.int(index)?).map_err(|_| self.wrong(index, "a number from 0 up"))
    }

    /// The data from `index` on, which must be one or more texts.
    pub fn texts(&self, index: usize) -> Result<Vec<&str>, Refusal> {
        let end = self.data.len().max(index + 1);
        (index..end).map(|index| self.text(index)).collect()
    }

    /// The refusal of the datum at `index`, which is not of this kind.
    pub fn wrong(&self, index: usize, kind: &str) -> Refusal {
        let found = match self.data.get(index) {
            None => "no such datum".to_owned(),
            Some(Value::Text(text)) => format!("the text {text:?}"),
            Some(Value::Int(number)) => number.to_string(),
            Some(Value::Real(number)) => number.to_string(),
        };
        let number = index + FIRST_DATUM_NUMBER;
        Refusal::new(format!("{kind} as datum {number}"), found)
    }
}

/// Why a widget does not take an input. At replay this is code 10.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, found {found}")]
#[non_exhaustive]
pub struct Refusal {
    /// What the input needs.
    pub expected: String,
    /// What is there instead.
    pub found: String,
}

impl Refusal {
    /// Each argument is a phrase, such as `a value from 0 to 10`.
    pub fn new(expected: impl Into<String>, found: impl Into<String>) -> Self {
        Self {
            expected: expected.into(),
            found: found.into(),
        }
    }

    /// The refusal for a line, item or page that is not among those `present`.
    #[doc(hidden)]
    pub fn missing(expected: String, mut present: impl Iterator<Item = String>) -> Self {
        let listed: Vec<String> = present.by_ref().take(MOST_LISTED).collect();
        let unlisted = present.count();
        let found = if listed.is_empty() {
            "none at all".to_owned()
        } else if unlisted == 0 {
            format!("only {}", listed.join(", "))
        } else {
            format!("only {} and {unlisted} more", listed.join(", "))
        };
        Self { expected, found }
    }
}
