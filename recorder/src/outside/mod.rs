//! The outside world, as a capture writes it down and as a replay reads it back.
//!
//! `masking` turns a value into what a file may hold, and back, with `credentials` to recognise a
//! secret, and `relearning` to find in a live answer those that the stored one names.
//! `transcript` makes an exchange of a request or an arrival. A [`Dispatcher`] sends a person's
//! calls to the real world or, after a replay has stopped, to a [`StandIn`].

mod credentials;
mod dispatcher;
mod due;
mod masking;
mod relearning;
mod stand_in;
mod transcript;

pub(crate) use dispatcher::Incoming;
pub use dispatcher::{Dispatcher, Unfinished, secret_name_within};
pub use due::Due;
pub use masking::{mask_late, unmasked};
pub use relearning::learn_as_stored;
pub use stand_in::StandIn;
pub use transcript::{arrival_entry, differences, exchange_of, exchange_of_arrival};
