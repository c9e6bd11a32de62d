//! One thing that a person asked for, however many transactions it takes.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

/// The folder in `.dacapo` for what `--undo` can bring back.
pub(super) const UNDO_SHELF: &str = "undo";

/// One command's changes to files. They are undone together.
pub struct Operation {
    pub(super) description: String,
    /// The folder in `.dacapo` that keeps what it replaces. `None` if nothing is kept.
    shelf: Option<&'static str>,
    /// Whether it makes that folder where there is none.
    starts_shelf: bool,
    /// Tells it from the operations of other processes and machines.
    pub(super) token: String,
    next_number: AtomicU64,
    is_cancelled: Box<dyn Fn() -> bool + Send + Sync>,
    pub(super) on_wait: fn(&Path),
}

impl Operation {
    /// One that [`undo`](crate::undo) can take back, and will name as `description`.
    pub fn undoable(description: &str) -> Self {
        Self::new(description, Some(UNDO_SHELF))
    }

    /// One that only makes new files. It can be undone where earlier operations can, so that an
    /// undo does not pass over it. Elsewhere it leaves nothing but its files.
    pub fn adding(description: &str) -> Self {
        Self {
            starts_shelf: false,
            ..Self::undoable(description)
        }
    }

    /// One that only makes new files, or replaces what an earlier run made.
    pub fn unkept() -> Self {
        Self::new("", None)
    }

    pub(super) fn new(description: &str, shelf: Option<&'static str>) -> Self {
        Self {
            description: description.to_owned(),
            shelf,
            starts_shelf: true,
            // Each `RandomState` has keys of its own.
            token: format!("{:016x}", RandomState::new().hash_one(())),
            next_number: AtomicU64::new(1),
            is_cancelled: Box::new(|| false),
            on_wait: |_| {},
        }
    }

    /// Once this is true its transactions fail, unless they have begun to replace files.
    pub fn cancelled_by(mut self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.is_cancelled = Box::new(is_cancelled);
        self
    }

    /// This is told of a folder whose lock has been waited for so long that a person would wonder.
    pub fn on_wait(mut self, on_wait: fn(&Path)) -> Self {
        self.on_wait = on_wait;
        self
    }

    /// An error if it has been cancelled.
    pub fn check(&self) -> io::Result<()> {
        if (self.is_cancelled)() {
            // Not `ErrorKind::Interrupted`, which tells a writer to try again.
            return Err(io::Error::other("it was interrupted"));
        }
        Ok(())
    }

    /// Where in this `.dacapo` it is kept, if it is.
    pub(super) fn shelf_in(&self, state: &Path) -> Option<PathBuf> {
        let shelf = state.join(self.shelf?);
        (self.starts_shelf || shelf.exists()).then_some(shelf)
    }

    /// Each is higher than the one before.
    pub(super) fn next_number(&self) -> u64 {
        self.next_number.fetch_add(1, Ordering::Relaxed)
    }

    /// A name that no other file has.
    pub(super) fn temporary_name(&self) -> String {
        format!(".dacapo-{}-{}.tmp", self.token, self.next_number())
    }
}
