//! The text form of a record, one step a line. `docs/steps.md` describes it.
//!
//! `words` splits a line as a shell would, `verbs` lists what a line can say, and `parse` makes an
//! interaction of it. `print` is the reverse: it tries the spellings from the plainest on, and takes
//! the first that parses as the same interaction, so nothing can be lost. `file` puts changed steps
//! back among a person's comments.
//!
//! ```
//! use dacapo_format::steps::{Cells, StepsFile};
//!
//! let file = StepsFile::parse(b"push Orders/Clear  # Start afresh.\n", Cells::Kept)?;
//! let step = file.steps().next().unwrap();
//! assert_eq!(step.path.as_str(), "CATCommandSelector/CATApplication/Orders/Clear/");
//! assert!(step.id.is_named("1"));
//! # Ok::<(), dacapo_format::steps::StepsError>(())
//! ```

mod cells;
pub(crate) mod error;
mod file;
mod form;
mod lines;
mod literals;
mod numbering;
mod parse;
mod path;
mod print;
mod reader;
mod renamed;
mod resolve;
mod tail;
mod verbs;
mod words;

pub use cells::Cells;
pub use error::{StepsError, nearest};
pub use file::{Rewritten, StepsFile};
pub use lines::saved_like;
pub use numbering::Ids;
pub(crate) use numbering::with_path_renamed;
pub use path::spell_path;
pub use print::Printer;
pub(crate) use reader::StepsReader;
pub use reader::is_steps_file;
pub use renamed::Renamed;
