//! What a frame holds. This is the only module that knows bincode.
//!
//! The order of the variants and fields here is the file format: a golden file pins it.

use std::sync::Arc;

use bincode::{BorrowDecode, Encode};
use dacapo_target::NodePath;
use foldhash::HashMap;

use crate::datum::Datum;
use crate::id::Id;
use crate::interaction::Interaction;
use crate::limits::{self, MAX_DATA};
use crate::source::Source;

/// Longer strings are not shared.
const MAX_SHARED_LENGTH: usize = 1024;
/// A writer empties the table once it has this many strings, so memory stays bounded.
const FULL_TABLE: usize = 16_384;
/// A table that is not yet full, and the strings of one more interaction.
const MAX_TABLE: usize = FULL_TABLE + MAX_DATA + 4;
/// The first byte of an interaction's payload: the position of its variant in [`Head`].
const INTERACTION_TAG: u8 = 1;

#[derive(Encode, BorrowDecode)]
enum Head<'a> {
    Source([&'a str; 6]),
    /// Followed in the same payload by `data` values.
    Interaction {
        id: WireId<'a>,
        path: Text<'a>,
        event: Text<'a>,
        time: Option<u64>,
        label: Option<Text<'a>>,
        data: u16,
    },
    Reset,
    End {
        interactions: u64,
    },
}

#[derive(Encode, BorrowDecode)]
enum WireId<'a> {
    Serial(u64),
    Other(&'a str),
}

#[derive(Encode, BorrowDecode)]
enum Text<'a> {
    /// Its number in the table.
    Known(u32),
    /// It takes the next number.
    New(&'a str),
    Unshared(&'a str),
}

#[derive(Encode, BorrowDecode)]
enum Value<'a> {
    Char(Text<'a>),
    Short(i16),
    UShort(u16),
    Int(i32),
    UInt(u32),
    Long(i64),
    ULong(u64),
    Float(f32),
    Double(f64),
}

fn put(value: impl Encode, out: &mut Vec<u8>) {
    bincode::encode_into_std_write(value, out, bincode::config::standard())
        .expect("a vector takes any bytes");
}

/// Every wire type borrows from the payload, so no claimed length can cause an allocation.
#[inline]
fn take<'a, T: BorrowDecode<'a, ()>>(bytes: &mut &'a [u8]) -> Option<T> {
    const LIMIT: usize = limits::MAX_TEXT * 2;
    let config = bincode::config::standard().with_limit::<LIMIT>();
    let (value, length) = bincode::borrow_decode_from_slice(bytes, config).ok()?;
    *bytes = &bytes[length..];
    Some(value)
}

/// Turns entries into payloads, and remembers the strings that it has written.
#[derive(Debug, Default)]
pub(super) struct Encoder {
    numbers: HashMap<Arc<str>, u32>,
    strings: Vec<Arc<str>>,
}

impl Encoder {
    pub(super) fn source(source: &Source, out: &mut Vec<u8>) {
        let Source {
            record_version,
            file,
            vendor,
            tool,
            version,
            date,
        } = source;
        let fields = [record_version, file, vendor, tool, version, date];
        put(Head::Source(fields.map(String::as_str)), out);
    }

    pub(super) fn end(interactions: u64, out: &mut Vec<u8>) {
        put(Head::End { interactions }, out);
    }

    pub(super) fn is_full(&self) -> bool {
        self.strings.len() >= FULL_TABLE
    }

    pub(super) fn reset(&mut self, out: &mut Vec<u8>) {
        self.forget_from(0);
        put(Head::Reset, out);
    }

    /// How many strings the table has.
    pub(super) fn known(&self) -> usize {
        self.strings.len()
    }

    pub(super) fn forget_from(&mut self, known: usize) {
        for text in self.strings.drain(known..) {
            self.numbers.remove(&text);
        }
    }

    pub(super) fn interaction(&mut self, interaction: &Interaction, out: &mut Vec<u8>) {
        let head = Head::Interaction {
            id: match &interaction.id {
                Id::Serial(number) => WireId::Serial(*number),
                Id::Other(text) | Id::Line { key: text, .. } | Id::LineOfPart { key: text, .. } => {
                    WireId::Other(text)
                }
            },
            path: self.text(interaction.path.as_shared()),
            event: self.text(&interaction.event),
            time: interaction.time,
            label: interaction.label.as_ref().map(|label| self.text(label)),
            data: interaction.data.len() as u16,
        };
        put(head, out);
        for datum in &interaction.data {
            let value = match *datum {
                Datum::Char(ref text) => Value::Char(self.text(text)),
                Datum::Short(n) => Value::Short(n),
                Datum::UShort(n) => Value::UShort(n),
                Datum::Int(n) => Value::Int(n),
                Datum::UInt(n) => Value::UInt(n),
                Datum::Long(n) => Value::Long(n),
                Datum::ULong(n) => Value::ULong(n),
                Datum::Float(x) => Value::Float(x),
                Datum::Double(x) => Value::Double(x),
            };
            put(value, out);
        }
    }

    fn text<'a>(&mut self, text: &'a Arc<str>) -> Text<'a> {
        if text.len() > MAX_SHARED_LENGTH {
            return Text::Unshared(text);
        }
        if let Some(number) = self.numbers.get(text) {
            return Text::Known(*number);
        }
        self.numbers.insert(text.clone(), self.strings.len() as u32);
        self.strings.push(text.clone());
        Text::New(text)
    }
}

/// What a frame turned out to hold.
pub(super) enum Payload {
    Source(Box<Source>),
    /// It has been written over the one that the decoder was lent.
    Interaction,
    Reset,
    End {
        interactions: u64,
    },
}

/// Whether a payload is an interaction, without decoding it.
pub(super) fn is_interaction(bytes: &[u8]) -> bool {
    bytes.first() == Some(&INTERACTION_TAG)
}

/// The reverse of [`Encoder`].
#[derive(Debug, Default)]
pub(super) struct Decoder {
    strings: Vec<Arc<str>>,
}

impl Decoder {
    /// `None` if no encoder writes such bytes.
    ///
    /// An interaction is written over `into`, whose memory is used again.
    pub(super) fn decode(&mut self, mut bytes: &[u8], into: &mut Interaction) -> Option<Payload> {
        let length = bytes.len();
        let payload = match take(&mut bytes)? {
            Head::Source(fields) => {
                let [record_version, file, vendor, tool, version, date] = fields.map(String::from);
                Payload::Source(Box::new(Source {
                    record_version,
                    file,
                    vendor,
                    tool,
                    version,
                    date,
                }))
            }
            Head::Interaction {
                id,
                path,
                event,
                time,
                label,
                data,
            } => {
                if usize::from(data) > MAX_DATA {
                    return None;
                }
                into.id = match id {
                    WireId::Serial(number) => Id::Serial(number),
                    WireId::Other(text) => text.into(),
                };
                self.overwrite_path(&mut into.path, path)?;
                self.overwrite(&mut into.event, event)?;
                into.time = time;
                into.label = match label {
                    Some(label) => Some(self.text(label)?),
                    None => None,
                };
                into.data.resize(data.into(), Datum::Int(0));
                for datum in &mut into.data {
                    self.overwrite_datum(datum, take(&mut bytes)?)?;
                }
                // Shared strings are short, so only a long payload or a long path can be past a
                // limit, and most steps need no check.
                if length > limits::MAX_VALUE || into.path.as_str().len() > limits::MAX_DEPTH {
                    limits::check(into).ok()?;
                }
                Payload::Interaction
            }
            Head::Reset => {
                self.strings.clear();
                Payload::Reset
            }
            Head::End { interactions } => Payload::End { interactions },
        };
        bytes.is_empty().then_some(payload)
    }

    #[inline]
    fn overwrite_datum(&mut self, old: &mut Datum, value: Value<'_>) -> Option<()> {
        *old = match value {
            Value::Char(text) => match old {
                Datum::Char(old_text) => return self.overwrite(old_text, text),
                _ => Datum::Char(self.text(text)?),
            },
            Value::Short(n) => Datum::Short(n),
            Value::UShort(n) => Datum::UShort(n),
            Value::Int(n) => Datum::Int(n),
            Value::UInt(n) => Datum::UInt(n),
            Value::Long(n) => Datum::Long(n),
            Value::ULong(n) => Datum::ULong(n),
            Value::Float(x) => Datum::Float(x),
            Value::Double(x) => Datum::Double(x),
        };
        Some(())
    }

    #[inline]
    fn overwrite_path(&mut self, old: &mut NodePath, text: Text<'_>) -> Option<()> {
        if !self.is_shared_with(&text, old.as_shared()) {
            *old = self.text(text)?.into();
        }
        // As from XML. Nothing else is normalised, since a conversion keeps every spelling.
        if !old.as_str().ends_with('/') {
            *old = format!("{old}/").into();
        }
        Some(())
    }

    #[inline]
    fn overwrite(&mut self, old: &mut Arc<str>, text: Text<'_>) -> Option<()> {
        if !self.is_shared_with(&text, old) {
            *old = self.text(text)?;
        }
        Some(())
    }

    /// Whether `old` is the very string of the table that `text` names.
    ///
    /// Most steps repeat the event and the class of the one before, and leaving those in place
    /// saves two atomic operations each.
    #[inline]
    fn is_shared_with(&self, text: &Text<'_>, old: &Arc<str>) -> bool {
        let Text::Known(number) = text else {
            return false;
        };
        let known = self.strings.get(*number as usize);
        known.is_some_and(|known| Arc::ptr_eq(known, old))
    }

    fn text(&mut self, text: Text<'_>) -> Option<Arc<str>> {
        match text {
            Text::Known(number) => self.strings.get(number as usize).cloned(),
            Text::New(text) => {
                // No writer goes past these, and they bound the table whatever a file holds.
                if text.len() > MAX_SHARED_LENGTH || self.strings.len() >= MAX_TABLE {
                    return None;
                }
                self.strings.push(text.into());
                self.strings.last().cloned()
            }
            Text::Unshared(text) => Some(text.into()),
        }
    }
}
