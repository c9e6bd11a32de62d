//! An application of any toolkit in a person's hands: in normal use, or while it is captured.
//!
//! [`Live`] is the way in for the person's input, the wall clock, jobs and the outside world.
//! If it has a [`Capture`], that journals each input before the application sees it, and replaces
//! the scenario's files at the end.
//!
//! This crate knows a [`Target`](dacapo_target::Target), and no toolkit. It opens no window: a
//! front end gives it input, calls it when it asks to be, and shows its [`News`].

mod bar;
mod capture;
mod entry;
mod late_secrets;
mod live;
mod middle;
mod outside;
mod stopwatch;
mod stored_input;

pub use bar::{
    BAR_PROGRAM, BarError, BarMode, BarProcess, FromBar, PickId, Picked, ToBar, read_lines,
    write_line,
};
pub use capture::{Capture, Head, NewPicture};
pub use entry::{access_for, entry, step_of, verify_sessions_closed};
pub use live::{Addition, Begun, Live, News, Rejection};
pub use outside::{
    Dispatcher, Due, StandIn, Unfinished, arrival_entry, differences, exchange_of,
    exchange_of_arrival, learn_as_stored, mask_late, secret_name_within, unmasked,
};
