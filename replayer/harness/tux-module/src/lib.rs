//! Makes a module for dacapo's `tux` from Rust. Build the crate with `crate-type = ["cdylib"]`.
//!
//! ```
//! use dacapo_tux::{Entry, Outcome, Run};
//!
//! dacapo_tux::module!(&[Entry::group("Arithmetic", &[Entry::case(10, "Adds", adds)])]);
//!
//! fn adds(run: &Run) -> Outcome {
//!     if run.seed.checked_add(0) == Some(run.seed) { Outcome::Pass } else { Outcome::Fail }
//! }
//! ```

#[doc(hidden)]
#[expect(unsafe_code)]
pub mod abi;
#[doc(hidden)]
#[expect(unsafe_code)]
pub mod bridge;

pub use bridge::{Level, device_index, level, log, parameters};

/// Exports a function table, and perhaps a `fn(Message) -> Reply` that is told how the run goes.
#[macro_export]
macro_rules! module {
    ($table:expr $(,)?) => {
        $crate::module!($table, |_| $crate::Reply::NotHandled);
    };
    ($table:expr, $shell:expr $(,)?) => {
        const _: () = {
            static MODULE_TABLE: &[$crate::Entry] = $table;

            #[unsafe(no_mangle)]
            extern "C" fn TuxInterface() -> u32 {
                $crate::abi::INTERFACE
            }

            #[unsafe(no_mangle)]
            unsafe extern "C" fn ShellProc(
                message: u32,
                parameter: *mut ::std::ffi::c_void,
            ) -> u32 {
                let shell: fn($crate::Message) -> $crate::Reply = $shell;
                // SAFETY: tux passes what the interface says.
                unsafe { $crate::bridge::shell_proc(MODULE_TABLE, shell, message, parameter) }
            }
        };
    };
}

/// A test case, or a group of entries.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    description: &'static str,
    members: &'static [Entry],
    id: u32,
    test: Option<fn(&Run) -> Outcome>,
    data: usize,
    threads: u32,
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

    /// Runs the case on so many threads at once, and not on the main thread. The worst result wins.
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

/// How a case has ended, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs)]
pub enum Outcome {
    Skip = 2,
    Pass = 3,
    Fail = 4,
    Abort = 5,
}

/// What a module is told, in the order of a run. The numbers are the IDs of cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs)]
pub enum Message {
    LoadDll,
    /// From now on there are [`parameters`] and a [`log`].
    ShellInfo,
    Register,
    StartScript,
    BeginGroup,
    BeginTest(u32),
    /// The case has panicked.
    Exception(u32),
    EndTest(u32, Outcome),
    EndGroup,
    StopScript,
    UnloadDll,
}

/// The answer to a [`Message`]. A panic counts as `Fail`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Reply {
    NotHandled = 0,
    Handled = 1,
    /// Skips the case, or all that the group or the script would run.
    Skip = 2,
    /// Fails them, or stops the load.
    Fail = 3,
}

/// The usual verbosities of the [`log`], which has 0 to 15.
#[expect(missing_docs)]
pub mod verbosity {
    pub const EXCEPTION: u32 = 0;
    pub const FAIL: u32 = 2;
    pub const ABORT: u32 = 4;
    pub const SKIP: u32 = 6;
    pub const PASS: u32 = 10;
    pub const DETAIL: u32 = 12;
    pub const COMMENT: u32 = 14;
}
