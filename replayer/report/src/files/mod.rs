//! A report's files.
//!
//! To add a form, write its module beside `junit` and `html`, and give it a variant of [`Form`].

mod error;
mod form;
mod html;
mod inputs;
mod junit;
mod read;
mod reports;
mod save;

pub use error::FileError;
pub use form::{Destination, Form};
pub use inputs::{check_is_no_input, check_link};
pub use read::{has_shards, read, read_folder, read_shards};
pub use reports::Reports;
pub use save::{PendingFile, announce, save_all};
