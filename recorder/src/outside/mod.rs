//! The outside world, as a capture writes it down and as a replay reads it back.
//!
//! `masking` turns a value into what a file may hold, and back, with `credentials` to recognise a
//! secret. `transcript` makes an exchange of a request or an arrival. A [`Dispatcher`] sends a
//! person's calls to the real world or, after a replay has stopped, to a [`StandIn`].

mod credentials;
mod dispatcher;
mod due;
mod masking;
mod stand_in;
mod transcript;

pub(crate) use dispatcher::Incoming;
pub use dispatcher::{Dispatcher, Unfinished};
pub use due::Due;
pub use masking::{mask_late, unmasked};
pub use stand_in::StandIn;
pub use transcript::{arrival_entry, differences, exchange_of, exchange_of_arrival};
