//! The one door to users' files: nothing outside this module replaces or removes one.
//!
//! A file that stands alone, such as a report, is a [`NewFile`]. Files that belong together change
//! in a [`Transaction`], which works as SQLite's rollback journal does:
//!
//! 1. It takes the [`lock`] of the files' [`home`], and finishes what a killed process left.
//! 2. It writes each new file under a temporary name, beside its [`destination`].
//! 3. It keeps the old files in the [`pending`] folder, and then lists them in a [`manifest`].
//! 4. It renames the new files into place. After an error or a kill, the manifest rolls them back.
//! 5. One rename moves the pending folder to a [`shelf`]. That commits it, and [`undo`] reads it.
//!
//! What grows while a run lasts is opened by [`logs`], and [`made`] tells our outputs from a user's.
//!
//! Every call that changes the disk is in [`disk`], where a test can make each one fail in turn.

mod before_capture;
mod commit;
mod destination;
mod disk;
mod fingerprint;
mod held_signals;
mod home;
mod inputs;
mod journal;
mod lock;
pub mod locks;
pub mod logs;
pub mod made;
mod manifest;
mod new_baselines;
mod new_file;
mod operation;
mod pending;
mod shelf;
mod snapshot;
pub(crate) mod transaction;
mod undo;

pub use before_capture::BeforeCapture;
pub use commit::ChangedFile;
pub use fingerprint::Fingerprint;
pub use inputs::{InputGuard, Sharing};
pub use journal::Journal;
pub use new_baselines::NewBaselines;
pub use new_file::NewFile;
pub use operation::Operation;
pub use snapshot::{Displaced, Snapshot};
pub use transaction::{StagedFile, Transaction, recover};
pub use undo::{UndoError, Undone, undo, undo_cancelled_by};

#[cfg(test)]
mod tests;
