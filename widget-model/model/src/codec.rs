//! Between a widget's own type of input and the event and data that a record holds.

use std::sync::Arc;

use dacapo_target::{Input, Refusal, Value};

/// The one place where a widget's inputs are spelt, and read.
///
/// Both directions see the widget, because a record holds names and text where the typed input has
/// a position or an id.
pub trait Codec {
    /// What a person can do to the widget.
    type Typed;

    /// The input as it is recorded.
    fn encode(&self, typed: Self::Typed) -> Input;

    /// What an input asks of the widget as it now stands. Two that are spelt differently may ask
    /// the same. The widget may still refuse to do it.
    fn decode(&self, input: &Input) -> Result<Self::Typed, Refusal>;
}

/// The text at `index`, shared with the input so that decoding allocates nothing.
pub(crate) fn shared_text(input: &Input, index: usize) -> Result<Arc<str>, Refusal> {
    match input.data().get(index) {
        Some(Value::Text(text)) => Ok(Arc::clone(text)),
        _ => Err(input.wrong(index, "text")),
    }
}

/// Asserts that each input comes back from its recorded form.
#[cfg(test)]
#[track_caller]
pub(crate) fn assert_round_trips<W: Codec>(widget: &W, inputs: &[W::Typed])
where
    W::Typed: Clone + PartialEq + std::fmt::Debug,
{
    for typed in inputs {
        let recorded = widget.encode(typed.clone());
        assert_eq!(widget.decode(&recorded).as_ref(), Ok(typed));
    }
}
