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
//!
//! A module links this crate alone, which has no dependencies and knows nothing of the rest of
//! dacapo.

#[doc(hidden)]
#[expect(unsafe_code)]
pub mod abi;
#[doc(hidden)]
#[expect(unsafe_code)]
pub mod bridge;
mod entry;
mod message;
mod outcome;
#[expect(unsafe_code)]
mod shell;
pub mod verbosity;

pub use entry::{Entry, Run};
pub use message::{Message, Reply};
pub use outcome::Outcome;
pub use shell::{Level, device_index, level, log, parameters};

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
