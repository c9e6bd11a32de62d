//! The files of a scenario, and their XML form.
//!
//! The format is generic: it knows interactions and typed data, and nothing of widgets.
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

mod baseline;
mod batch;
mod binary;
mod edit;
mod effect;
mod files;
mod folders;
mod interaction;
mod levels;
mod limits;
mod paths;
mod scenario;
mod secrets;
mod words;
pub mod xml;

pub use baseline::{Baseline, BaselineError, Block};
pub use batch::Batch;
pub use binary::{Damage, FORMAT_VERSION, Journal, ReadError, Reader, WriteError, Writer};
pub use edit::{Edit, EditError, Editing};
pub use files::{ENV_FILE, JOURNAL_FILE, NewFile, RECORD_FILE, VERSION_FILE, read_text};
pub use folders::{Access, Folders, FoldersError, PathError};
pub use interaction::{Datum, Id, Interaction, Source, Status, events};
pub use levels::{Levels, LevelsError};
pub use limits::LimitError;
pub use paths::{EmptyName, Names};
pub use scenario::{Scenario, Variables, environment, record_file};
pub use secrets::{Secrets, UnsetSecret};
