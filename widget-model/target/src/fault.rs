//! Mistakes in an application that its toolkit notices.

/// Something wrong that does not stop the application. It fails a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The code that it fails a test with.
    pub code: u8,
    /// One line.
    pub cause: String,
    /// What tells it from another fault of its kind, such as the line of code that is to blame.
    pub place: String,
    /// What to do about it.
    pub advice: String,
    /// Whether a capture ends at it, or only warns.
    pub ends_capture: bool,
}

/// A way in which a replay has not done what its record stands for, though it could go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lapse {
    /// The code that it fails a test with.
    pub code: u8,
    /// One line.
    pub cause: String,
    /// What to do about it.
    pub advice: &'static str,
    /// Whether the application must have changed. Otherwise it is a warning, but for `--strict`.
    pub is_certain: bool,
}

/// A document that the application has opened, and has not closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenSession {
    /// The name that the application gave it.
    pub name: String,
    /// Where in the application's source it was opened.
    pub opened_at: String,
}
