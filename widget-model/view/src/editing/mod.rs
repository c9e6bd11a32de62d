//! What all fields of text can do beyond typing: their commands, and their history for undo.
//!
//! These are plain data. `primitives::text_field` works the selection and the clipboard,
//! `events::editing` undoes and runs the menu, and `elements::fields` builds both. A widget hears
//! of all that as typing, so a record holds only the text that results.

mod command;
mod history;
mod pasting;

pub(crate) use command::{EditCommand, EditMenu, FieldAccess, FieldRequest};
pub(crate) use history::{History, Restored};
pub(crate) use pasting::as_one_line;
