//! What a person asks of a widget, when they do not know its events.

/// What a hand-written step means, for a widget whose class no verb lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent<'a> {
    /// Click it.
    Click,
    /// Replace its text.
    Type(&'a str),
    /// Choose a line or a row by its first text.
    Choose(&'a str),
    /// Set its number.
    Set(f64),
}
