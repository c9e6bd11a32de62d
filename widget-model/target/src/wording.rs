//! The parts from which an input is put into a sentence.

use crate::input::{Input, Value};

/// A longer text is cut.
const LONGEST_QUOTED: usize = 48;

/// Puts an input into a sentence, such as `Push "OK"`. `None` if it does not know the event.
pub type SentenceFn = fn(&Wording<'_>) -> Option<String>;

/// A recorded input, as the parts of a sentence about it.
///
/// Nothing here can fail, since the step that a failure names is often one that its widget refuses.
/// A datum that is missing reads as `?`, or as 0 where a number is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Wording<'a> {
    class: &'a str,
    subject: &'a str,
    input: &'a Input,
    large_numbers: &'a [(usize, u64)],
}

impl<'a> Wording<'a> {
    /// `subject` is the widget's label, or else its name.
    #[doc(hidden)]
    pub fn new(class: &'a str, subject: &'a str, input: &'a Input) -> Self {
        Self {
            class,
            subject,
            input,
            large_numbers: &[],
        }
    }

    /// Gives the recorded numbers that are too large for a [`Value::Int`], each with its index.
    ///
    /// The input has only the nearest real, which would read with other digits.
    #[doc(hidden)]
    #[must_use]
    pub fn with_large_numbers(self, large_numbers: &'a [(usize, u64)]) -> Self {
        Self {
            large_numbers,
            ..self
        }
    }

    /// The class of the widget, as it was recorded.
    #[doc(hidden)]
    pub fn class(&self) -> &str {
        self.class
    }

    /// Whether the input is this event.
    pub fn is(&self, event: &str) -> bool {
        self.short_event() == shortened(event)
    }

    /// The event, without the `CATDlg` and the `Notification` that ITC puts around its names.
    #[doc(hidden)]
    pub fn short_event(&self) -> &str {
        shortened(self.input.event())
    }

    /// What the person saw of the widget, in quotes.
    pub fn subject(&self) -> String {
        quoted(self.subject)
    }

    /// The datum at `index`: a text in quotes, or a number as it is.
    pub fn datum(&self, index: usize) -> String {
        if let Some((_, number)) = self.large_numbers.iter().find(|(at, _)| *at == index) {
            return number.to_string();
        }
        match self.input.data().get(index) {
            Some(Value::Text(text)) => quoted(text),
            Some(Value::Int(number)) => number.to_string(),
            Some(Value::Real(number)) => number.to_string(),
            None => "?".to_owned(),
        }
    }

    /// The datum at `index`, rounded to a whole number.
    pub fn rounded(&self, index: usize) -> f64 {
        match self.input.data().get(index) {
            Some(Value::Int(number)) => *number as f64,
            Some(Value::Real(number)) => number.round(),
            Some(Value::Text(_)) | None => 0.0,
        }
    }

    /// All the data that are texts, in one pair of quotes, such as `"Bolt | M6"`. `None` if none
    /// is.
    pub fn texts(&self) -> Option<String> {
        let mut texts = Vec::new();
        for value in self.input.data() {
            if let Value::Text(text) = value {
                texts.push(&**text);
            }
        }
        if texts.is_empty() {
            return None;
        }
        Some(quoted(&texts.join(" | ")))
    }

    /// Whether the input has any data.
    pub fn has_data(&self) -> bool {
        !self.input.data().is_empty()
    }
}

fn shortened(event: &str) -> &str {
    event
        .trim_start_matches("CATDlg")
        .trim_end_matches("Notification")
}

fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTED) {
        Some((end, _)) => format!("{:?}", format!("{}…", &text[..end])),
        None => format!("{text:?}"),
    }
}
