//! `capture.answers`: what the application and the outside world said to each other, as text.
//!
//! The file is a log, oldest first. Each [`Exchange`] is a heading with one JSON value below it,
//! so a capture can append to it and a replay can stream it.
//!
//! ```
//! use dacapo_format::answers::{Answers, Verb};
//!
//! let text = r#"# dacapo answers, format 1
//!
//! [CR3] call "Stock"
//!     {"part": "M6"}
//!
//! [CR4] answer "Stock"
//!     {"Ok": 120}
//! "#;
//! let answers = Answers::read(text.as_bytes())?;
//! assert_eq!(answers.exchanges[1].verb, Verb::Answer);
//! assert_eq!(answers.to_string(), text);
//! # Ok::<(), dacapo_format::answers::AnswersError>(())
//! ```

mod error;
mod exchange;
mod file;
mod heading;
mod json;
mod json_difference;
mod lockstep;
mod reader;

pub use error::AnswersError;
pub use exchange::{Exchange, Label, Moment, Verb};
pub use file::Answers;
pub use heading::HEADER_LINE;
pub use json::Json;
pub use json_difference::JsonDifference;
pub use lockstep::{Lockstep, Misfit};
pub use reader::{AnswersReader, without_position};
