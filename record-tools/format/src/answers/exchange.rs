//! One thing that went out of the application, or came into it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::id::Id;

/// When an exchange takes place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Moment {
    /// While the application is built.
    Start,
    /// In a timer, between two steps.
    Timer,
    /// In the step with this ID.
    Step(Id),
    /// In another file: that of a part, or of the record that includes this one. Such a call or
    /// stream only stands before its replies, and its value means nothing.
    Elsewhere,
}

/// What kind of exchange it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verb {
    /// The application asks. The value is its question.
    Call,
    /// The answer to the last call with this label. At the moment of its call, it comes at once.
    /// At any other, that step is an [arrival](crate::EntryKind::Arrival).
    Answer,
    /// The application opens a stream. The value is its question.
    Stream,
    /// An item of the last stream with this label. Its step is an arrival.
    Item,
    /// The application reads a small thing, such as the date, and has the value at once.
    Read,
}

impl Verb {
    pub(super) const ALL: [Self; 5] = [
        Self::Call,
        Self::Answer,
        Self::Stream,
        Self::Item,
        Self::Read,
    ];

    /// The word for it in a heading.
    pub fn word(self) -> &'static str {
        match self {
            Self::Call => "call",
            Self::Answer => "answer",
            Self::Stream => "stream",
            Self::Item => "item",
            Self::Read => "read",
        }
    }

    /// Whether its value is a question.
    pub fn is_question(self) -> bool {
        matches!(self, Self::Call | Self::Stream)
    }

    /// The verb that an answer or an item replies to. `None` for what the application starts.
    pub fn opener(self) -> Option<Self> {
        match self {
            Self::Answer => Some(Self::Call),
            Self::Item => Some(Self::Stream),
            Self::Call | Self::Stream | Self::Read => None,
        }
    }
}

/// Ties an answer to its call, and an item to its stream.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    /// The name that the application gave.
    pub name: Arc<str>,
    /// 1, unless another of that name was open at the same time.
    pub number: u32,
}

/// A heading, and the value below it.
#[derive(Clone, Debug)]
pub struct Exchange {
    /// When it takes place.
    pub moment: Moment,
    /// Its kind.
    pub verb: Verb,
    /// What it belongs to.
    pub label: Label,
    /// Valid JSON, laid out as it was written.
    pub value: Arc<str>,
    /// A person wrote this answer or item, so `--live` gives it in place of the real one.
    pub is_kept: bool,
    /// A person's comments on it, each with its `#`.
    pub comments: Vec<String>,
    /// The number of its heading's line, if it was read from a file.
    pub line: usize,
    /// That file, if it is a part's.
    pub file: Option<Arc<Path>>,
}

impl Exchange {
    /// One that no person has touched.
    pub fn new(moment: Moment, verb: Verb, label: Label, value: impl Into<Arc<str>>) -> Self {
        Self {
            moment,
            verb,
            label,
            value: value.into(),
            is_kept: false,
            comments: Vec::new(),
            line: 0,
            file: None,
        }
    }
}

/// Where it stands in a file makes no difference.
impl PartialEq for Exchange {
    fn eq(&self, other: &Self) -> bool {
        self.moment == other.moment
            && self.verb == other.verb
            && self.label == other.label
            && self.value == other.value
            && self.is_kept == other.is_kept
            && self.comments == other.comments
    }
}

/// As a sentence has it, such as `at CR4`.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start => f.write_str("at the start"),
            Self::Timer => f.write_str("in a timer"),
            Self::Elsewhere => f.write_str("in another record"),
            Self::Step(id) => write!(f, "at {id}"),
        }
    }
}
