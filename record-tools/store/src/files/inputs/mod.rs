//! Putting back the test data that a replay or a capture has changed.
//!
//! A record may open a file from a `read` folder, and then press Save. So the [`guard`] copies each
//! file that is [`named`] there before the run. The copy of the [`original`] lies in the home of
//! the file itself, where runs from any workspace find it. Runs that overlap share it, each with a
//! [`claim`], and the last to end puts it back. Their [`log`] tells an application's save from a
//! change by a script or a person.

mod claim;
mod guard;
mod log;
mod named;
mod original;

pub use claim::Sharing;
pub use guard::InputGuard;
pub(super) use original::keep_for_good;
