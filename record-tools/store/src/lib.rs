//! A scenario on disk, and the one way to replace a user's file.
//!
//! A [`Scenario`] is a `.rec` folder with the places around it: the [`Folders`] that it may use,
//! its [`baselines`], and the [`Secrets`] that must not reach any of them. Whatever replaces a file
//! does so through a [`NewFile`] or a [`Transaction`], so that a crash leaves the old files or the
//! new, and [`undo`] can bring the old ones back.
//!
//! The bytes of records and baselines are the business of `dacapo-format`. This crate knows nothing
//! of applications or of replay.
//!
//! ```
//! use dacapo_store::{NewFile, read_text};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("OutputRef/notes.txt");
//! NewFile::replace(&path, b"whole\r\n")?;
//! assert_eq!(read_text(&path)?, "whole\n");
//! # Ok::<(), std::io::Error>(())
//! ```

pub mod answers;
pub mod baselines;
mod files;
mod folders;
mod layout;
mod levels;
pub mod parts;
mod real_path;
pub mod records;
pub mod redact;
mod row;
mod row_files;
mod scenario;
mod scenario_files;
mod secrets;
mod side_files;
mod text_file;
mod tokens;

pub use baselines::BaselineError;
pub use files::{
    BeforeCapture, ChangedFile, Displaced, Fingerprint, InputGuard, Journal, NewBaselines, NewFile,
    Operation, Sharing, Snapshot, StagedFile, Transaction, UndoError, Undone, locks, logs, made,
    recover, undo, undo_cancelled_by,
};
pub use folders::{Access, Folders, FoldersError, PathError};
pub use layout::{
    ENV_FILE, GUARDED_VARIABLE, INPUT_VARIABLE, JOURNAL_FILE, OUTPUT_VARIABLE, RECORD_FILE,
    STEPS_FILE, TEMPORARY_VARIABLE, VERSION_FILE, is_own_record, other_form, record_file,
    record_in,
};
pub use levels::{Levels, LevelsError};
pub use real_path::{canonical, real_path};
pub use records::open_for_replay;
pub use row::{ROW_VARIABLE, Row, RowIndex};
pub use row_files::RowFiles;
pub use scenario::{Scenario, Variables, environment};
pub use secrets::{Secrets, UnsetSecret};
pub use side_files::SideFiles;
pub use text_file::read_text;
