//! The real work. Each method runs on a thread of its own, and knows nothing of widgets.

mod detail;
mod edits;
mod review;
mod runs;
mod signals;
mod tally;
mod tux;
mod user_tests;
mod workspace;

pub(crate) use self::edits::AS_RECORDTOOLS;
pub(crate) use self::tux::TuxControl;
pub(crate) use self::workspace::Backend;
