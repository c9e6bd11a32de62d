//! The redactor, which puts `${DACAPO_SECRET_NAME}` in the place of each secret in whatever a
//! process prints or writes.
//!
//! It knows the `DACAPO_SECRET_*` variables of the process, what it is told to [`learn`], and what
//! a child process sends to an [`Inbox`]. Text leaves by one of three doors: [`text`] for a
//! message, [`fields`] for data that is about to be laid out as JSON, XML or HTML, and [`Writer`]
//! for a stream. While no secret is known, each of them passes on what it is given.
//!
//! ```
//! use dacapo_store::redact;
//!
//! redact::learn("DACAPO_SECRET_PIN", "a\"b<c");
//! let masked = redact::text(r#"found "a\"b<c""#);
//! assert_eq!(masked, r#"found "${DACAPO_SECRET_PIN}""#);
//! ```

mod escapes;
mod fields;
pub(crate) mod forms;
mod inbox;
mod known;
pub(crate) mod matcher;
mod writer;

pub use fields::fields;
pub use inbox::Inbox;
pub use known::{bytes, count, learn, print_error, print_instead, start, text, value_of};
pub use matcher::PREFIX;
pub use writer::Writer;

/// As `eprintln!`, with the secrets masked. A reader that has gone causes no panic.
#[macro_export]
macro_rules! say_error {
    ($($argument:tt)*) => {
        $crate::redact::print_error(&::std::format!($($argument)*))
    };
}
