//! A module's function table, as Rust code writes it.

use crate::outcome::Outcome;

/// A test case, or a group of entries.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub(crate) description: &'static str,
    pub(crate) members: &'static [Entry],
    pub(crate) id: u32,
    /// `None` for a group.
    pub(crate) test: Option<fn(&Run) -> Outcome>,
    pub(crate) data: usize,
    pub(crate) threads: u32,
}

impl Entry {
    /// A case. No other in its module may have its `id`. A panic aborts it.
    pub const fn case(id: u32, description: &'static str, test: fn(&Run) -> Outcome) -> Self {
        Self {
            id,
            test: Some(test),
            ..Self::group(description, &[])
        }
    }

    /// A heading.
    pub const fn group(description: &'static str, members: &'static [Self]) -> Self {
        Self {
            description,
            members,
            id: 0,
            test: None,
            data: 0,
            threads: 0,
        }
    }

    /// Gives the case a value, so that one function can serve several.
    #[must_use]
    pub const fn with_data(self, data: usize) -> Self {
        Self { data, ..self }
    }

    /// Runs the case on so many threads at once, and not on the main thread.
    ///
    /// The worst result wins.
    #[must_use]
    pub const fn with_threads(self, threads: u32) -> Self {
        Self { threads, ..self }
    }
}

/// One thread's part in a case.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Run {
    /// The case's ID.
    pub id: u32,
    /// That of [`Entry::with_data`].
    pub data: usize,
    /// For random numbers. Each thread has its own.
    pub seed: u32,
    /// From 1, or 0 on the main thread.
    pub thread: u32,
    /// How many threads there are, or 0.
    pub threads: u32,
}
