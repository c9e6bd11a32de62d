//! Running a program, and ending all that it started.
//!
//! A [`Supervisor`] runs one program in a [`Group`](system::Group) of its own, keeps what it
//! prints, and finds by their [`MARK`] the processes that leave the group. A [`Cancellation`] tells
//! whoever runs programs to stop. A [`Complaint`] is what the output shows of a command that failed
//! unseen. What differs between systems is in [`system`].
//!
//! This crate knows nothing of tests, their results or the protocol, and prints nothing.

mod cancellation;
mod complaints;
mod file_limit;
mod mark;
mod output;
mod running;
pub mod shell;
mod supervisor;
#[cfg_attr(unix, path = "system/unix.rs")]
#[cfg_attr(windows, path = "system/windows.rs")]
pub mod system;
mod timing;

pub use cancellation::{Cancellation, INTERRUPTED};
pub use complaints::Complaint;
pub use file_limit::survive_file_limit;
pub use mark::{MARK, new_mark};
pub use output::{Echo, Printed};
pub use running::Running;
pub use supervisor::{Ending, Supervisor};
pub use timing::{GRACE, POLL, parse_positive, parse_seconds};
