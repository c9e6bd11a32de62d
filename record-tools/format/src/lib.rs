//! The codecs of a record, its text and XML forms, its answers and its baselines: bytes in, values out.
//!
//! The format is generic: it knows interactions and typed data, and of widgets only the few
//! conventions that an edit must follow. Where files are, and how they are replaced, is the
//! business of `dacapo-store`; the only path that this crate opens is that of [`Reader::open`].
//!
//! ```
//! use dacapo_format::{Datum, Id, Interaction, Reader, Source, Writer};
//!
//! let mut click = Interaction::new(Id::Serial(1), "CATCommandSelector/", "Click");
//! click.data.push(Datum::Int(7));
//! let mut writer = Writer::new(Vec::new(), &Source::default())?;
//! writer.write(&click)?;
//! let bytes = writer.finish()?;
//!
//! let read: Result<Vec<_>, _> = Reader::new(bytes.as_slice())?.collect();
//! assert_eq!(read?, [click]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod answers;
mod baseline;
mod binary;
mod check;
mod conventions;
mod datum;
mod edit;
pub mod iced;
mod id;
mod interaction;
mod kind;
mod limits;
mod paths;
#[cfg(feature = "png")]
pub mod png;
mod read_error;
mod reader;
mod source;
mod status_word;
pub mod steps;
mod text;
mod widget_path;
mod words;
pub mod xml;

pub use baseline::{
    Baseline, Block, Folded, ParseBaselineError, effect_lines, is_line_edit, is_rewrite_marker,
    parse_effects, start_up_lines, take_quoted, with_comments_of,
};
pub use binary::{JournalWriter, WriteError, Writer};
pub use check::{Check, Operator};
pub use datum::Datum;
pub use edit::{AnswerChange, Edit, EditError, EditWarning, Edited, Editing, Fate, Pruning};
pub use id::Id;
pub use interaction::Interaction;
pub use kind::{EntryKind, events, stored_event};
pub use limits::LimitError;
pub use read_error::{Damage, FORMAT_VERSION, ReadError};
pub use reader::Reader;
pub use source::Source;
pub use status_word::StatusWord;
pub use text::decode_text;
