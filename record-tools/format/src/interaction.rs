//! One entry of a record.

use std::collections::BTreeSet;
use std::sync::Arc;

use dacapo_target::NodePath;

use crate::datum::Datum;
use crate::id::Id;
use crate::status_word::StatusWord;

/// The class of a hand-written line, which fits whatever node its path leads to.
pub(crate) const ANY_CLASS: &str = "*";
const CLASS: usize = 0;
const STATUS: usize = 1;
/// The index among the data of the first that belongs to the event.
pub(crate) const FIRST_ARGUMENT: usize = 2;

/// Something that a person did, or a check on the result.
#[derive(Clone, Debug, PartialEq)]
pub struct Interaction {
    /// Names the entry in messages and edits.
    pub id: Id,
    /// The target.
    pub path: NodePath,
    /// What happened to the target, as it is stored. [`kind`](Self::kind) says what that means.
    pub event: Arc<str>,
    /// Milliseconds since the application started. Without it the clock stands still.
    pub time: Option<u64>,
    /// What the person saw. It is never used in matching.
    pub label: Option<Arc<str>>,
    /// The class, the status word, then the event's own data.
    pub data: Vec<Datum>,
    /// Those of its words, such as `@customer`, that stand for cells which have not been filled in.
    /// Only a text can hold them: in any other form they are plain.
    pub cells: BTreeSet<String>,
}

/// A blank, to [read into](crate::Reader::read_into).
impl Default for Interaction {
    fn default() -> Self {
        Self {
            id: Id::Serial(0),
            path: NodePath::default(),
            event: Arc::default(),
            time: None,
            label: None,
            data: Vec::new(),
            cells: BTreeSet::new(),
        }
    }
}

impl Interaction {
    /// An interaction with no time, label or data. The path and the event are as they are stored.
    pub fn new(id: Id, path: &str, event: &str) -> Self {
        Self {
            id,
            path: path.into(),
            event: event.into(),
            ..Self::default()
        }
    }

    /// The class that the target had: datum 1, or nothing.
    pub fn class(&self) -> &str {
        let class = self.data.get(CLASS).and_then(Datum::text);
        class.unwrap_or_default()
    }

    /// Whether a person wrote it as a line of steps, so that nothing is known of its target.
    #[inline]
    pub fn is_hand_written(&self) -> bool {
        self.class() == ANY_CLASS
    }

    /// The status that the target had, if datum 2 is a whole number.
    pub fn status(&self) -> Option<StatusWord> {
        StatusWord::from_datum(self.data.get(STATUS)?)
    }

    /// The data from 3 on.
    pub fn arguments(&self) -> &[Datum] {
        self.data.get(FIRST_ARGUMENT..).unwrap_or_default()
    }

    /// Whether both would be written alike. Unlike `==`, it takes a NaN as equal to itself.
    pub fn is_same(&self, other: &Self) -> bool {
        if self == other {
            return true;
        }
        let spelt =
            |it: &Self| format!("{:?}", (&it.path, &it.event, it.time, &it.label, &it.data));
        self.data.iter().any(Datum::is_nan) && self.id == other.id && spelt(self) == spelt(other)
    }
}
