//! Changes to a record, which its checkpoints, its baseline and its answers follow.
//!
//! `operation` says what an edit does to one interaction. `editing` takes a whole record through
//! it, as a stream, and notes what the baseline must be told at the end. `pruning` keeps the
//! answers in step when steps go, and `rewording` when names and texts change.

mod editing;
mod operation;
mod part_lines;
mod pruning;
mod rewording;

pub use editing::{Edited, Editing};
pub use operation::{Edit, EditError};
pub use pruning::{AnswerChange, Fate, Pruning};
pub use rewording::EditWarning;
