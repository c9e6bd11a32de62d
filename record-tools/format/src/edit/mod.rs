//! Changes to a record, which its checkpoints and its baseline follow.
//!
//! `operation` says what an edit does to one interaction. `editing` takes a whole record through
//! it, as a stream, and notes what the baseline must be told at the end.

mod editing;
mod operation;

pub use editing::Editing;
pub use operation::{Edit, EditError};
