//! What a person does to a widget, and why a widget may refuse it.

use std::sync::Arc;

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

/// An event and its data: the part of an interaction that a widget sees.
///
/// It should say what the person meant, in names and text, so that it still holds in another layout.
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
    pub fn event(&self) -> &str {
        &self.event
    }

    /// All the data. The first is datum 3 of a record.
    pub fn data(&self) -> &[Value] {
        &self.data
    }

    /// Refuses any event but this one.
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

    /// The one of `options` whose position is the datum at `index`.
    pub(crate) fn choice<T: Copy>(&self, index: usize, options: &[T]) -> Result<T, Refusal> {
        let option = usize::try_from(self.int(index)?)
            .ok()
            .and_then(|at| options.get(at));
        option
            .copied()
            .ok_or_else(|| self.wrong(index, &format!("a number from 0 to {}", options.len() - 1)))
    }

    pub(crate) fn count(&self, index: usize) -> Result<usize, Refusal> {
        usize::try_from(self.int(index)?).map_err(|_| self.wrong(index, "a number from 0 up"))
    }

    /// The data from `index` on, which must be one or more texts.
    pub(crate) fn texts(&self, index: usize) -> Result<Vec<&str>, Refusal> {
        (index..self.data.len().max(index + 1))
            .map(|at| self.text(at))
            .collect()
    }

    pub(crate) fn wrong(&self, index: usize, kind: &str) -> Refusal {
        let found = match self.data.get(index) {
            None => "no such datum".to_owned(),
            Some(Value::Text(text)) => format!("the text {text:?}"),
            Some(Value::Int(number)) => number.to_string(),
            Some(Value::Real(number)) => number.to_string(),
        };
        Refusal::new(format!("{kind} as datum {}", index + 3), found)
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
    pub(crate) fn missing(expected: String, mut present: impl Iterator<Item = String>) -> Self {
        let shown: Vec<String> = present.by_ref().take(20).collect();
        let found = match (shown.is_empty(), present.count()) {
            (true, _) => "none at all".to_owned(),
            (false, 0) => format!("only {}", shown.join(", ")),
            (false, more) => format!("only {} and {more} more", shown.join(", ")),
        };
        Self { expected, found }
    }
}
