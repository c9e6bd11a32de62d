//! The one door through which a server, a device, the date and chance reach an application.
//!
//! An [`Outside`] is a mailbox between two sides. The application makes calls, opens streams and
//! reads small things. A driver (normal use, a capture or a replay) decides what becomes of each
//! [`Request`]: it may start the real work, or deliver a stored value instead. Either way the
//! application takes the result as a [`Delivery`], and cannot tell which it was.
//!
//! This crate knows no toolkit, no record and no file. To a driver, every value is JSON text.
//!
//! ```
//! use dacapo_outside::{Outside, Source};
//!
//! let outside = Outside::watched(Source::MadeUp);
//! let ticket = outside.call("Double", 21, |number: u32| number * 2);
//!
//! // A replay compares the question, and drops the work unstarted.
//! let request = outside.take_requests().remove(0);
//! assert_eq!(request.value?, "21");
//! outside.deliver_stored(ticket, "40")?;
//!
//! let delivery = outside.take_delivery().unwrap();
//! assert_eq!(delivery.value.downcast_ref(), Some(&40_u32));
//! # Ok::<(), serde_json::Error>(())
//! ```

mod bell;
mod json;
mod line;
mod marks;
mod outside;
mod program;
mod readings;
mod request;
mod sender;
mod worker;

pub use bell::Bell;
pub use jiff;
pub use line::{Arrival, Delivery};
pub use marks::Marks;
pub use outside::{Outside, Source};
pub use program::{ProgramError, ProgramOutput};
pub use readings::{DATE, verify_reading};
pub use request::{Kind, Request, Ticket, Work};
pub use sender::{Closed, Sender};
