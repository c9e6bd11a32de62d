//! One entry of a record.

use std::fmt;
use std::sync::Arc;

/// The events that belong to the record itself, and that no widget sees.
pub mod events {
    /// Compares a property (datum 3) with a value (datum 4).
    pub const CHECK_PROPERTY: &str = "CheckProperty";
    /// Compares a picture of the target with the baseline named in datum 3. Datum 4 is the share of pixels that may
    /// differ, in per cent, and the rest are the paths of masked nodes.
    pub const CHECK_PICTURE: &str = "CheckPicture";
    /// Holds a remark (datum 3), which a later failure quotes.
    pub const NOTE: &str = "Note";
    /// Moves the clock, and nothing else.
    pub const CLOCK: &str = "Clock";
}

/// Something that a person did, or a check on the result.
#[derive(Clone, Debug, PartialEq)]
pub struct Interaction {
    /// Names the entry in messages and edits.
    pub id: Id,
    /// The names from the root to the target, each followed by `/`.
    pub path: Arc<str>,
    /// What happened to the target.
    pub event: Arc<str>,
    /// Milliseconds since the application started. Without it the clock stands still.
    pub time: Option<u64>,
    /// What the person saw. It is never used in matching.
    pub label: Option<Arc<str>>,
    /// The class, the status word, then the event's own data.
    pub data: Vec<Datum>,
}

/// A blank, to [read into](crate::Reader::read_into).
impl Default for Interaction {
    fn default() -> Self {
        let (path, event, time, label, data) = Default::default();
        Self {
            id: Id::Serial(0),
            path,
            event,
            time,
            label,
            data,
        }
    }
}

impl Interaction {
    /// An interaction with no time, label or data.
    pub fn new(id: Id, path: &str, event: &str) -> Self {
        Self {
            id,
            path: path.into(),
            event: event.into(),
            time: None,
            label: None,
            data: Vec::new(),
        }
    }

    /// The status that the target had, if datum 2 is a whole number.
    pub fn status(&self) -> Option<Status> {
        // Only the low bits matter, so a negative word is as good as its unsigned spelling.
        self.data.get(1)?.whole().map(|word| Status(word as u64))
    }

    /// The data from 3 on.
    pub fn arguments(&self) -> &[Datum] {
        self.data.get(2..).unwrap_or_default()
    }
}

/// An interaction's stable name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Id {
    /// `CR` and a number, as capture writes them.
    Serial(u64),
    /// Any other text.
    Other(Arc<str>),
}

impl Id {
    /// Whether a person who typed this means it.
    pub fn is_named(&self, typed: &str) -> bool {
        self.to_string().eq_ignore_ascii_case(typed)
    }
}

impl From<&str> for Id {
    fn from(text: &str) -> Self {
        let digits = text
            .strip_prefix("CR")
            .filter(|digits| *digits == "0" || !digits.starts_with(['0', '+']));
        digits
            .and_then(|digits| digits.parse().ok())
            .map_or_else(|| Self::Other(text.into()), Self::Serial)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Serial(number) => write!(f, "CR{number}"),
            Self::Other(text) => f.write_str(text),
        }
    }
}

/// A typed value. Each variant is the XML type of the same name.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs)]
pub enum Datum {
    Char(Arc<str>),
    Short(i16),
    UShort(u16),
    Int(i32),
    UInt(u32),
    Long(i64),
    ULong(u64),
    Float(f32),
    Double(f64),
}

impl Datum {
    /// The name of the type in XML.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Char(_) => "CHAR",
            Self::Short(_) => "SHORT",
            Self::UShort(_) => "USHORT",
            Self::Int(_) => "INT",
            Self::UInt(_) => "UINT",
            Self::Long(_) => "LONG",
            Self::ULong(_) => "ULONG",
            Self::Float(_) => "FLOAT",
            Self::Double(_) => "DOUBLE",
        }
    }

    /// The text, if this is a `CHAR`.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Char(text) => Some(text),
            _ => None,
        }
    }

    /// The value, if it is a whole number of any numeric type.
    pub fn whole(&self) -> Option<i128> {
        match *self {
            Self::Char(_) => None,
            Self::Short(n) => Some(n.into()),
            Self::UShort(n) => Some(n.into()),
            Self::Int(n) => Some(n.into()),
            Self::UInt(n) => Some(n.into()),
            Self::Long(n) => Some(n.into()),
            Self::ULong(n) => Some(n.into()),
            Self::Float(x) => (x.fract() == 0.0).then_some(x as i128),
            Self::Double(x) => (x.fract() == 0.0).then_some(x as i128),
        }
    }

    /// The value, if it is a number. A `FLOAT` gives the decimal that it is written as: 0.1 stays 0.1.
    pub fn real(&self) -> Option<f64> {
        match *self {
            Self::Float(x) => x.to_string().parse().ok(),
            Self::Double(x) => Some(x),
            _ => self.whole().map(|n| n as f64),
        }
    }
}

impl From<&str> for Datum {
    fn from(text: &str) -> Self {
        Self::Char(text.into())
    }
}

impl From<i64> for Datum {
    /// An `INT`, or a `LONG` if it needs to be.
    fn from(number: i64) -> Self {
        number.try_into().map_or(Self::Long(number), Self::Int)
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(text) => f.write_str(text),
            Self::Short(n) => n.fmt(f),
            Self::UShort(n) => n.fmt(f),
            Self::Int(n) => n.fmt(f),
            Self::UInt(n) => n.fmt(f),
            Self::Long(n) => n.fmt(f),
            Self::ULong(n) => n.fmt(f),
            Self::Float(x) => x.fmt(f),
            Self::Double(x) => x.fmt(f),
        }
    }
}

/// Datum 2: whether the target was shown and enabled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status(u64);

impl Status {
    const SHOW: u64 = 2;
    const HIDE: u64 = 4;
    const ENABLE: u64 = 8;
    const DISABLE: u64 = 16;

    /// The word for a target in this state.
    pub fn new(shown: bool, enabled: bool) -> Self {
        let visibility = if shown { Self::SHOW } else { Self::HIDE };
        Self(visibility | if enabled { Self::ENABLE } else { Self::DISABLE })
    }

    /// Whether the target was shown. `None` if the word has both bits, or neither.
    pub fn shown(self) -> Option<bool> {
        self.one_of(Self::SHOW, Self::HIDE)
    }

    /// Whether the target was enabled. `None` if the word has both bits, or neither.
    pub fn enabled(self) -> Option<bool> {
        self.one_of(Self::ENABLE, Self::DISABLE)
    }

    fn one_of(self, yes: u64, no: u64) -> Option<bool> {
        let (yes, no) = (self.0 & yes != 0, self.0 & no != 0);
        (yes != no).then_some(yes)
    }
}

impl From<Status> for Datum {
    fn from(status: Status) -> Self {
        Self::ULong(status.0)
    }
}

/// Where a record came from: `Record`'s version, and the attributes of `Source`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub struct Source {
    pub record_version: String,
    pub file: String,
    pub vendor: String,
    pub tool: String,
    pub version: String,
    pub date: String,
}

impl Default for Source {
    fn default() -> Self {
        Self {
            record_version: "V5 1.0".into(),
            file: crate::RECORD_FILE.into(),
            vendor: "dacapo".into(),
            tool: "RECORD".into(),
            version: "1".into(),
            date: String::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_status_words_of_itc_mean_shown_and_enabled() {
        for word in [10, 65546, 787978, 2147483658] {
            assert_eq!(
                (Status(word).shown(), Status(word).enabled()),
                (Some(true), Some(true))
            );
        }
    }

    #[test]
    fn an_id_keeps_its_spelling() {
        for text in ["CR7", "CR07", "CR+7", "cr7", "CR", ""] {
            assert_eq!(Id::from(text).to_string(), text);
        }
    }

    #[test]
    fn a_float_reads_as_the_decimal_that_was_typed() {
        assert_eq!(Datum::Float(0.1).real(), Some(0.1));
    }
}
